#define SIGHTLINE_GCC_LIBRARY
// GCC's library asks which glibc it is on.
#define __GLIBC_PREREQ(major, minor) 0
#include "gcc_sort.hpp"

#include <algorithm>

void sortIndicesAsGcc(unsigned* first, unsigned* last, bool (*isLess)(void*, unsigned, unsigned), void* context) {
    std::sort(first, last, [&](unsigned a, unsigned b) { return isLess(context, a, b); });
}
