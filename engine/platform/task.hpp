#pragma once

#include "platform/system.hpp"
#include "platform/task_monitor.hpp"

#include <sightline/result.hpp>

#include <chrono>
#include <future>
#include <thread>

namespace sightline {

/// Runs slow work on a thread of its own. Work that takes a `TaskMonitor*` reports its progress, and stops soon after
/// the Task is destroyed. The destructor does not wait for it to stop, so the work must own all the data that it uses.
///
/// In a browser there is no other thread, and the work is done when it is first asked about.
template <class Value>
class Task {
public:
    template <class Work>
    Task(std::string label, Work work) : label_(std::move(label)) {
        auto job = [work = std::move(work), monitor = monitor_]() mutable { return run(work, monitor.get()); };
        if constexpr (isInBrowser) {
            outcome_ = std::async(std::launch::deferred, std::move(job));
        } else {
            startThread(std::packaged_task<Result<Value>()>(std::move(job)));
        }
    }

    Task(const Task&) = delete;
    Task& operator=(const Task&) = delete;
    Task(Task&&) noexcept = default;

    /// Swaps the two, so the work that this Task was running is cancelled when `other` is destroyed.
    Task& operator=(Task&& other) noexcept {
        std::swap(label_, other.label_);
        std::swap(monitor_, other.monitor_);
        std::swap(outcome_, other.outcome_);
        return *this;
    }

    ~Task() {
        if (monitor_) {
            monitor_->cancel();
        }
    }

    [[nodiscard]] const std::string& label() const { return label_; }
    [[nodiscard]] const TaskMonitor& monitor() const { return *monitor_; }

    [[nodiscard]] bool isDone(std::chrono::milliseconds patience = {}) const {
        if constexpr (isInBrowser) {
            outcome_.wait();
        }
        return outcome_.wait_for(patience) == std::future_status::ready;
    }

    /// Waits for the work if need be. Call it once.
    Result<Value> take() { return outcome_.get(); }

private:
    static constexpr const char* noMemory = "there is not enough memory";

    void startThread(std::packaged_task<Result<Value>()> task) {
        outcome_ = task.get_future();
        try {
            std::thread(std::move(task)).detach();
        } catch (const std::system_error&) {
            std::promise<Result<Value>> refusal;
            refusal.set_value(failure(noMemory));
            outcome_ = refusal.get_future();
        }
    }

    template <class Work>
    static Result<Value> run(Work& work, TaskMonitor* monitor) {
        try {
            if constexpr (std::is_invocable_v<Work, TaskMonitor*>) {
                return work(monitor);
            } else {
                return work();
            }
        } catch (const std::bad_alloc&) {
            return failure(noMemory);
        } catch (const std::system_error& cause) {
            // This code means that a thread could not start, usually for lack of memory for its stack.
            return failure(cause.code() == std::errc::resource_unavailable_try_again ? noMemory : cause.what());
        } catch (const std::exception& cause) {
            // An exception in background work must not end the program, which may hold unsaved edits.
            return failure(std::string("internal error: ") + cause.what());
        }
    }

    std::string label_;
    std::shared_ptr<TaskMonitor> monitor_ = std::make_shared<TaskMonitor>();
    std::future<Result<Value>> outcome_;
};

} // namespace sightline
