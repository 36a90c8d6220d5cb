#include "ring.h"

unsigned ring_count(const struct ring *r) {
    return r->head - r->tail;
}

int ring_push(struct ring *r, char byte) {
    if (ring_count(r) == sizeof r->data)
        return -1; /* full */
    r->data[r->head++ % 64] = byte;
    return 0;
}

int ring_pop(struct ring *r) {
    if (ring_count(r) == 0)
        return -1; /* empty */
    return r->data[r->tail++ % 64];
}
