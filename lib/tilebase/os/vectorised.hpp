#pragma once

// Marks a function to be compiled twice, for x86-64-v3 (AVX2 and BMI2) and without. The loader
// picks the one that this machine can run. The thread sanitizer starts after the loader, and cannot
// follow that choice. Such a function must not throw: g++ compiles its callers as if it could not,
// and the program ends.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && \
    !defined(__SANITIZE_THREAD__)
#define TILEBASE_VECTORISED [[gnu::target_clones("arch=x86-64-v3", "default")]]
#else
#define TILEBASE_VECTORISED
#endif
