#pragma once

#include "platform/system.hpp"
#include "platform/task_monitor.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace sightline {

/// How many threads a long job may use, and the monitor that it reports its progress to, if any.
struct Workers {
    /// 0 stands for one on each core.
    unsigned threads = 0;
    TaskMonitor* monitor = nullptr;

    [[nodiscard]] unsigned count() const {
        if constexpr (isInBrowser) {
            return 1;
        }
        if (threads > 0) {
            return threads;
        }
        return std::max(1U, std::thread::hardware_concurrency());
    }

    void beginStage(const char* stage) const {
        if (monitor != nullptr) {
            monitor->beginStage(stage);
        }
    }

    /// Throws TaskMonitor::Cancelled if the job has been cancelled.
    void report(std::size_t done, std::size_t total) const {
        if (monitor != nullptr) {
            monitor->report(static_cast<double>(done) / static_cast<double>(total));
        }
    }
};

/// Calls `work(scratch, i)` for each i below `count`. Each thread has a Scratch of its own, and takes `batch` items
/// at a time. With only one batch, no thread is started.
template <class Scratch, class Work>
void inParallel(std::size_t count, std::size_t batch, const Workers& workers, const Work& work) {
    std::atomic<std::size_t> next{0};
    const auto drain = [&] {
        Scratch scratch{};
        for (std::size_t first = next.fetch_add(batch); first < count; first = next.fetch_add(batch)) {
            workers.report(first, count);
            for (std::size_t i = first; i < std::min(first + batch, count); ++i) {
                work(scratch, i);
            }
        }
    };
    std::vector<std::future<void>> helpers;
    for (std::size_t i = 1; i * batch < count && i < workers.count(); ++i) {
        helpers.push_back(std::async(std::launch::async, drain));
    }
    drain();
    for (std::future<void>& helper : helpers) {
        helper.get();
    }
}

/// The same for work that needs no scratch.
template <class Work>
void inParallel(std::size_t count, std::size_t batch, const Workers& workers, const Work& work) {
    inParallel<bool>(count, batch, workers, [&](bool, std::size_t i) { work(i); });
}

} // namespace sightline
