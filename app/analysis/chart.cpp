#include "analysis/chart.hpp"

#include "document/table_text.hpp"

#include <fmt/format.h>

namespace sightline {

std::string csvOf(const std::vector<Chart>& charts) {
    std::string text = "measure,case,series,value\n";
    for (const Chart& chart : charts) {
        for (std::size_t i = 0; i < chart.cases.size(); ++i) {
            for (const Chart::Series& series : chart.series) {
                text += fmt::format("{},{},{},{}\n", csvCell(chart.title), csvCell(chart.cases[i]),
                                    csvCell(series.name), series.values[i]);
            }
        }
    }
    return text;
}

} // namespace sightline
