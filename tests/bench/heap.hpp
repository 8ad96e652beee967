#pragma once

#include <cstddef>

namespace sightline::test {

/// The calls of operator new on this thread so far.
std::size_t allocationCount();
/// The bytes in use now.
std::size_t heapBytes();

} // namespace sightline::test
