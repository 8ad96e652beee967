#pragma once

// Clipper's result depends on the order in which std::sort leaves equal items, and the browser's standard library has
// another order than GCC's. So there Clipper calls this, which is GCC's.

/// It takes only plain types, since its source is compiled against the other library.
void sortIndicesAsGcc(unsigned* first, unsigned* last, bool (*isLess)(void*, unsigned, unsigned), void* context);

#ifndef SIGHTLINE_GCC_LIBRARY
#include <numeric>
#include <vector>

template <class Iterator, class Less>
void sortAsGcc(Iterator first, Iterator last, Less isLess) {
    const std::vector items(first, last);
    std::vector<unsigned> order(items.size());
    std::iota(order.begin(), order.end(), 0U);
    auto byIndex = [&](unsigned a, unsigned b) { return isLess(items[a], items[b]); };
    sortIndicesAsGcc(
        order.data(), order.data() + order.size(),
        [](void* compare, unsigned a, unsigned b) { return (*static_cast<decltype(byIndex)*>(compare))(a, b); },
        &byIndex);
    for (const unsigned index : order) {
        *first++ = items[index];
    }
}
#endif
