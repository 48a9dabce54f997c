/* The whole program of a soft core: one transform of a job that waits in its memory, and a trap.
 * The linker places `start` at address 0, and `job` where the explorer has written it. */
#include "transform.h"

/* n values, n factors and n quotients follow, of 64 bits each if `is_wide`, or else of 32. */
extern struct {
    uint32_t n, is_wide;
    uint64_t q;
    uint64_t words[];
} job;

__attribute__((section(".init"))) void start(void);

void start(void) {
    const size_t n = job.n;
    if (job.is_wide) {
        ntt64(job.words, n, job.q, job.words + n, job.words + 2 * n);
    } else {
        uint32_t *const words = (uint32_t *)job.words;
        ntt32(words, n, (uint32_t)job.q, words + n, words + 2 * n);
    }
    __builtin_trap();
}
