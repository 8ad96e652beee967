#include "debugger/replan_rows.hpp"

#include "script/words.hpp"

namespace sightline {
namespace {

bool isBefore(const ReplanRow& a, const ReplanRow& b, ReplanColumn column) {
    switch (column) {
    case ReplanColumn::Cause:
        return a.cause < b.cause;
    case ReplanColumn::Search:
        // The shorter comes first, so that "guard #9" is before "guard #10".
        return std::pair(a.search.size(), std::string_view(a.search)) <
               std::pair(b.search.size(), std::string_view(b.search));
    case ReplanColumn::Steps:
        return a.steps < b.steps;
    case ReplanColumn::Time:
        return a.micros < b.micros;
    case ReplanColumn::CostChange:
        return a.costChange.value_or(0) < b.costChange.value_or(0);
    case ReplanColumn::Status:
        return std::pair(!a.mismatch.empty(), a.status) < std::pair(!b.mismatch.empty(), b.status);
    case ReplanColumn::Number:
        break;
    }
    return a.number < b.number;
}

bool hasWords(const ReplanRow& row, std::span<const std::string_view> wanted) {
    if (wanted.empty()) {
        return true;
    }
    const std::string text = lowerCase(row.cause + ' ' + row.search + ' ' + std::string(statusOf(row)));
    return std::ranges::all_of(wanted, [&](std::string_view word) { return text.find(word) != std::string::npos; });
}

} // namespace

std::string_view wordsFor(Status status) {
    constexpr std::array<std::string_view, 5> names{"unfinished", "found", "no route", "start blocked", "goal blocked"};
    return names[static_cast<std::size_t>(status)];
}

std::string_view statusOf(const ReplanRow& row) {
    return row.mismatch.empty() ? wordsFor(row.status) : "not as recorded";
}

std::deque<ReplanRow> rowsOf(const Timeline& timeline) {
    std::deque<ReplanRow> rows;
    std::optional<double> lastCost;
    for (std::size_t index = 0; index < timeline.size(); ++index) {
        const Replan& replan = *timeline.at(index);
        rows.push_back({index,
                        replan.cause,
                        replan.search,
                        replan.stepCount(),
                        replan.micros,
                        replan.status,
                        {},
                        replan.mismatch});
        if (replan.status == Status::Found) {
            if (lastCost) {
                rows.back().costChange = replan.route.cost - *lastCost;
            }
            lastCost = replan.route.cost;
        }
    }
    return rows;
}

std::vector<std::size_t> numbersListed(const std::deque<ReplanRow>& rows, const ReplanOrder& order) {
    const std::string filter = lowerCase(order.filter);
    const std::vector<std::string_view> wanted = words(filter);
    std::vector<const ReplanRow*> kept;
    for (const ReplanRow& row : rows) {
        if ((!order.onlyProblems || row.isProblem()) && hasWords(row, wanted)) {
            kept.push_back(&row);
        }
    }
    std::ranges::stable_sort(kept, [&](const ReplanRow* a, const ReplanRow* b) {
        return order.isDescending ? isBefore(*b, *a, order.column) : isBefore(*a, *b, order.column);
    });
    std::vector<std::size_t> numbers(kept.size());
    std::ranges::transform(kept, numbers.begin(), &ReplanRow::number);
    return numbers;
}

} // namespace sightline
