// The bench for C simulation and co-simulation: it transforms design.h's inputs, and compares.
#include <algorithm>
#include <cstdio>

#include "transform.h"

int main() {
    for (unsigned number = 0; number < cases; number++) {
        residue values[n];
        std::copy_n(inputs[number], n, values);
        transform(values, design_factors);
        const residue *wrong = std::mismatch(values, values + n, expected[number]).first;
        if (wrong != values + n) {
            std::printf("the transform of %s is wrong at coefficient %ld\n", case_names[number],
                        static_cast<long>(wrong - values));
            return 1;
        }
    }
    std::printf("%u transforms are right\n", cases);
    return 0;
}
