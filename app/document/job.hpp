#pragma once

#include <sightline/result.hpp>

#include <chrono>
#include <future>
#include <thread>

namespace sightline {

/// Slow work on a thread of its own. The work must own all that it uses, since dropping the job abandons it.
template <class Value>
class Job {
public:
    template <class Work>
    Job(std::string label, Work work) : label_(std::move(label)) {
        std::packaged_task<Result<Value>()> task([work = std::move(work)]() mutable -> Result<Value> {
            try {
                return work();
            } catch (const std::bad_alloc&) {
                return failure("there is not enough memory");
            }
        });
        outcome_ = task.get_future();
        std::thread(std::move(task)).detach();
    }

    [[nodiscard]] const std::string& label() const { return label_; }

    [[nodiscard]] bool isDone(std::chrono::milliseconds patience = {}) const {
        return outcome_.wait_for(patience) == std::future_status::ready;
    }

    /// Waits for the work if need be. Call it once.
    Result<Value> take() { return outcome_.get(); }

private:
    std::string label_;
    std::future<Result<Value>> outcome_;
};

} // namespace sightline
