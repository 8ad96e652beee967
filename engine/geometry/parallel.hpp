#pragma once

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace sightline {

/// 0 stands for one thread on each core.
inline unsigned threadCount(unsigned wanted) {
    return wanted > 0 ? wanted : std::max(1U, std::thread::hardware_concurrency());
}

/// Calls `work(scratch, i)` for each i below `count`. Each thread has a Scratch of its own, and takes `batch` items
/// at a time. With only one batch, no thread is started.
template <class Scratch, class Work>
void inParallel(std::size_t count, std::size_t batch, unsigned threads, const Work& work) {
    std::atomic<std::size_t> next{0};
    const auto drain = [&] {
        Scratch scratch{};
        for (std::size_t first = next.fetch_add(batch); first < count; first = next.fetch_add(batch)) {
            for (std::size_t i = first; i < std::min(first + batch, count); ++i) {
                work(scratch, i);
            }
        }
    };
    std::vector<std::future<void>> helpers;
    for (std::size_t i = 1; i * batch < count && i < threadCount(threads); ++i) {
        helpers.push_back(std::async(std::launch::async, drain));
    }
    drain();
    for (std::future<void>& helper : helpers) {
        helper.get();
    }
}

/// The same for work that needs no scratch.
template <class Work>
void inParallel(std::size_t count, std::size_t batch, unsigned threads, const Work& work) {
    inParallel<bool>(count, batch, threads, [&](bool, std::size_t i) { work(i); });
}

} // namespace sightline
