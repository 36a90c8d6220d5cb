/* A queue of bytes in a fixed buffer. */
struct ring {
    char data[64];
    unsigned head, tail; /* they only grow */
};

/* How many bytes are waiting to be read. */
unsigned ring_count(const struct ring *r);
/* Adds a byte, or gives -1 if it is full. */
int ring_push(struct ring *r, char byte);
/* Takes the oldest byte, or else gives -1. */
int ring_pop(struct ring *r);
