#pragma once

#include "debugger/timeline.hpp"

namespace sightline {

/// One line of the list of replans.
struct ReplanRow {
    /// Counted from 0.
    std::size_t number = 0;
    std::string cause{};
    std::string search{};
    std::size_t steps = 0;
    double micros = 0;
    Status status = Status::Pending;
    /// Since the same search's last route. Nothing unless both have a cost.
    std::optional<double> costChange{};
    /// As in Replan.
    std::string mismatch{};

    [[nodiscard]] bool isProblem() const {
        return !mismatch.empty() || (status != Status::Found && status != Status::Pending);
    }
};

enum class ReplanColumn : std::uint8_t { Number, Cause, Search, Steps, Time, CostChange, Status };

/// Which rows are listed, and in what order.
struct ReplanOrder {
    /// A row must have each of its words in its cause, its search's name or its status.
    std::string filter{};
    bool onlyProblems = false;
    ReplanColumn column = ReplanColumn::Number;
    bool isDescending = false;

    friend bool operator==(const ReplanOrder&, const ReplanOrder&) = default;
};

/// Such as "no route".
std::string_view wordsFor(Status status);
/// The same, unless the row is not what its recording expects.
std::string_view statusOf(const ReplanRow& row);

/// What a replan is called on screen: its place in its recording, or else on the timeline, counted from 1.
inline std::size_t numberShown(const Timeline& timeline, std::size_t index) {
    return timeline.at(index)->logged.value_or(index) + 1;
}

std::deque<ReplanRow> rowsOf(const Timeline& timeline);
/// The rows' numbers.
std::vector<std::size_t> numbersListed(const std::deque<ReplanRow>& rows, const ReplanOrder& order);

} // namespace sightline
