#include <assert.h>
#include "ring.h"

int main(void) {
    struct ring r = {0};
    /* The oldest byte comes out first. */
    ring_push(&r, 'a');
    ring_push(&r, 'b');
    assert(ring_pop(&r) == 'a');
    assert(ring_count(&r) == 1);
    return 0;
}
