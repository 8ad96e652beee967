#pragma once

#include <algorithm>
#include <functional>
#include <span>

// Each standard library leaves equal items in an order of its own after std::sort, std::partition, std::nth_element
// and the heap functions. A result that depended on that order would differ between platforms. So those take only keys
// that never tie, and other keys go to the functions here.
namespace sightline::portable {

/// A stable sort that takes no memory for the short lists of the inner loops.
template <class Range, class Less = std::ranges::less, class Key = std::identity>
void sort(Range& items, Less isLess = {}, Key keyOf = {}) {
    if (items.size() > 24) {
        std::ranges::stable_sort(items, isLess, keyOf);
        return;
    }
    for (std::size_t next = 1; next < items.size(); ++next) {
        auto item = std::move(items[next]);
        std::size_t place = next;
        for (; place > 0 && isLess(std::invoke(keyOf, item), std::invoke(keyOf, items[place - 1])); --place) {
            items[place] = std::move(items[place - 1]);
        }
        items[place] = std::move(item);
    }
}

/// Hoare's partition. Moves the items that pass the test to the front, and returns the rest.
template <class Item, class Test>
std::span<Item> partition(std::span<Item> items, const Test& passes) {
    std::size_t front = 0;
    std::size_t back = items.size();
    while (front < back) {
        if (passes(items[front])) {
            ++front;
        } else if (passes(items[--back])) {
            std::swap(items[front++], items[back]);
        }
    }
    return items.subspan(front);
}

} // namespace sightline::portable
