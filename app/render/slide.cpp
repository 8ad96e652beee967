#include "render/slide.hpp"

#include "render/legend.hpp"
#include "tools/side_by_side.hpp"

#include <fmt/format.h>

#include <numeric>

namespace sightline {
namespace {

constexpr double leading = 1.15;
constexpr std::size_t queueRows = 6;

Box takeBottom(Box& room, double height, double margin) {
    const Box taken{{room.low.x + margin, room.high.z - height}, {room.high.x - margin, room.high.z}};
    room.high.z -= height;
    return taken;
}

/// The headings, then the first rows of a queue or the last of any other table.
TextTable rowsShown(const Debugger& debugger, const NodeTable& table, std::span<const NodeSlot>& rows) {
    TextTable text{{fmt::format("{} ({})", table.title, rows.size())}};
    const std::size_t count = std::min(rows.size(), queueRows);
    rows = table.ink == Ink::Closed ? rows.last(count) : rows.first(count);
    std::ranges::transform(table.columns, std::back_inserter(text.back()),
                           [](const TableColumn& column) { return std::string(column.title); });
    for (const NodeSlot slot : rows) {
        text.push_back({labelOf(debugger.snapshot().nameAt(slot))});
        for (const TableColumn& column : table.columns) {
            text.back().push_back(column.textOf(debugger.snapshot(), slot));
        }
    }
    return text;
}

} // namespace

Slide::Slide(Workspace& workspace, SlideParts parts, Vec2 size, const Palette& palette)
    : workspace_(&workspace), parts_(std::move(parts)), palette_(palette), line_(std::min(size.z / 34, size.x / 56)) {
    Box room{{0, 0}, size};
    if (parts_.page && workspace.hides(Part::Map)) {
        page_ = Box{{0.15 * size.x, 2 * line_}, {0.85 * size.x, size.z - line_}};
        return;
    }
    if (parts_.page) {
        page_ = Box{{line_, line_}, {15.5 * line_, size.z - line_}};
        room.low.x = 16 * line_;
    }
    const bool isPair = workspace.versus != nullptr;
    if (isPair) {
        standings_ = takeBottom(room, 4.2 * line_, line_);
    } else if (parts_.hasQueues) {
        queues_ = takeBottom(room, ((queueRows + 1) * leading + 0.6) * line_, line_);
    }
    if (parts_.hasCaptions && !isPair && workspace.isSearchShown()) {
        sentence_ = takeBottom(room, 2.6 * line_, line_);
    }
    if (parts_.hasCode && !isPair) {
        room.high.x -= (parts_.page ? 12 : 15) * line_;
        code_ = Box{{room.high.x, line_}, {size.x - 0.5 * line_, room.high.z - 0.5 * line_}};
    }
    if (parts_.hasLegend) {
        legend_ = takeBottom(room, 1.7 * line_, line_);
    }
    placeMaps(room);
}

void Slide::placeMaps(Box room) {
    room = {{std::floor(room.low.x), 0}, {std::floor(room.high.x), std::floor(room.high.z)}};
    if (!workspace_->versus) {
        maps_ = {room};
        return;
    }
    const bool stacks = stacksViews(*workspace_, {room.size().x, room.size().z});
    const Vec2 shift = stacks ? Vec2{0, std::floor(room.size().z / 2)} : Vec2{std::floor(room.size().x / 2), 0};
    // Each has its algorithm's title above it.
    const Box first{room.low + Vec2{0, std::floor(1.6 * line_)},
                    stacks ? Vec2{room.high.x, shift.z} : Vec2{room.low.x + shift.x, room.high.z}};
    maps_ = {first, {first.low + shift, first.high + shift}};
}

void Slide::write(Sheet& sheet, const Box& box, std::span<const Paragraph> paragraphs, double largest) const {
    for (double height = largest;; height *= 0.93) {
        Sheet trial;
        double top = box.low.z;
        for (const auto& [text, isBold, hasPlate] : paragraphs) {
            const std::vector<std::string> lines = linesOf(text, box.size().x, height, isBold);
            if (hasPlate && !text.empty()) {
                const double bottom = top + leading * height * static_cast<double>(lines.size());
                trial.plate(Box{{box.low.x, top}, {box.high.x, bottom}}.grown(0.3 * height),
                            palette_.words().faded(0.1));
            }
            for (const std::string& line : lines) {
                trial.words.push_back(
                    {{box.low.x, top + leading * height / 2}, line, height, palette_.words(), isBold});
                top += (line.empty() ? 0.5 : leading) * height;
            }
            top += text.empty() ? -0.5 * height : 0.8 * height;
        }
        if (top - 0.8 * height <= box.high.z || height < 0.3 * largest) {
            std::ranges::move(trial.shapes, std::back_inserter(sheet.shapes));
            std::ranges::move(trial.words, std::back_inserter(sheet.words));
            return;
        }
    }
}

void Slide::writeLine(Sheet& sheet, Vec2 start, double width, const std::string& text, Colour colour,
                      bool isBold) const {
    sheet.words.push_back({start, text, std::min(0.92 * line_, width / widthOfWords(text, 1, isBold)), colour, isBold});
}

void Slide::writeTable(Sheet& sheet, const Box& box, const TextTable& table, std::span<const double> shares,
                       std::span<const Symbol> marks) const {
    const double indent = (marks.empty() ? 0.4 : 1.2) * line_;
    const double share = (box.size().x - indent) / std::accumulate(shares.begin(), shares.end(), 0.0);
    sheet.plate({box.low, {box.high.x, box.low.z + leading * line_}}, palette_.words().faded(0.12));
    for (std::size_t row = 0; row < table.size(); ++row) {
        Vec2 start{box.low.x + indent, box.low.z + (static_cast<double>(row) + 0.5) * leading * line_};
        if (!marks.empty()) {
            sheet.mark({box.low.x + 0.6 * line_, start.z}, marks[row], 0.5 * line_);
        }
        for (std::size_t column = 0; column < shares.size(); ++column) {
            writeLine(sheet, start, shares[column] * share - 0.3 * line_, table[row][column], palette_.words(),
                      row == 0);
            start.x += shares[column] * share;
        }
    }
}

void Slide::writeQueues(Sheet& sheet) const {
    const Debugger& debugger = workspace_->session().debugger();
    const std::vector<NodeTable>& tables = workspace_->algorithm().tables;
    const Box room = queues_.value_or(Box{});
    const double width = (room.size().x + 0.5 * line_) / static_cast<double>(tables.size());
    for (std::size_t i = 0; i < tables.size(); ++i) {
        std::span<const NodeSlot> rows = debugger.rowsOf(i);
        const TextTable text = rowsShown(debugger, tables[i], rows);
        std::vector<double> shares{tables[i].title.size() > 1 ? 2.4 : 1.4};
        std::ranges::transform(tables[i].columns, std::back_inserter(shares), &TableColumn::width);
        std::vector<Symbol> marks{symbolOf(tables[i].ink)};
        std::ranges::transform(rows, std::back_inserter(marks), [&](NodeSlot slot) {
            return symbolOf(debugger.snapshot().inkOf(slot).value_or(Ink::Open));
        });
        const double left = room.low.x + static_cast<double>(i) * width;
        writeTable(sheet, {{left, room.low.z}, {left + width - 0.5 * line_, room.high.z}}, text, shares, marks);
    }
}

void Slide::writeCode(Sheet& sheet) const {
    const Debugger& debugger = workspace_->session().debugger();
    const AlgorithmInfo& algorithm = workspace_->algorithm();
    const std::vector<std::size_t> lit = debugger.replan()->explain(debugger.cursor().step).lines;
    const Box box = code_.value_or(Box{});
    const auto indentOf = [](std::string_view code) { return 0.4 * static_cast<double>(code.find_first_not_of(' ')); };
    double height = std::min(line_, box.size().z / leading / static_cast<double>(algorithm.pseudoCode.size() + 2));
    for (const std::string_view code : algorithm.pseudoCode) {
        height = std::min(height, box.size().x / (indentOf(code) + widthOfWords(trimmed(code), 1) + 0.6));
    }
    double middle = box.low.z + height / 2;
    sheet.words.push_back(
        {{box.low.x + 0.3 * height, middle}, std::string(algorithm.title), height, palette_.words(), true});
    middle += 0.4 * height;
    for (std::size_t line = 0; line < algorithm.pseudoCode.size(); ++line) {
        const std::string_view code = algorithm.pseudoCode[line];
        const bool isLit = std::ranges::count(lit, line) > 0;
        middle += leading * height;
        if (isLit) {
            sheet.plate({{box.low.x, std::round(middle - leading * height / 2)},
                         {box.high.x, std::round(middle + leading * height / 2)}},
                        palette_.selection.faded(0.3));
        }
        sheet.words.push_back({{box.low.x + (0.3 + indentOf(code)) * height, middle},
                               std::string(trimmed(code)),
                               height,
                               palette_.words().faded(isLit ? 1 : 0.7)});
    }
}

void Slide::writeLegend(Sheet& sheet, const Scene& scene) const {
    constexpr int bands = 16;
    const std::vector<LegendItem> items = legendOf(scene, palette_);
    const Box box = legend_.value_or(Box{});
    double width = 0;
    for (const LegendItem& item : items) {
        width +=
            (item.mark ? 1 : 0) + widthOfWords(item.label + item.after, 1) + (item.ramp != nullptr ? 4.4 : 0) + 0.9;
    }
    const double height = std::min(0.9 * line_, box.size().x / width);
    Vec2 at{box.low.x, box.centre().z};
    const auto say = [&](const std::string& text) {
        sheet.words.push_back({at, text, height, palette_.words()});
        at.x += widthOfWords(text, height) + 0.4 * height;
    };
    for (const LegendItem& item : items) {
        if (item.mark) {
            sheet.mark(at + Vec2{0.35 * height, 0}, *item.mark, 0.6 * height);
            at.x += height;
        }
        say(item.label);
        for (int band = 0; item.ramp != nullptr && band < bands; ++band, at.x += 0.25 * height) {
            sheet.plate({at - Vec2{0, 0.2 * height}, at + Vec2{0.26 * height, 0.2 * height}},
                        item.ramp((band + 0.5) / bands));
        }
        at.x += item.ramp != nullptr ? 0.4 * height : 0;
        say(item.after);
    }
}

Sheet Slide::sheetFor(const Scene& scene) const {
    Sheet sheet;
    const Debugger& debugger = workspace_->session().debugger();
    if (const std::optional<PageScript>& page = parts_.page; page && page_) {
        std::vector<Paragraph> paragraphs{
            {page->heading, true}, {page->words}, {page->formula, false, true}, {page->task}};
        for (const AskScript& ask : page->asks) {
            paragraphs.push_back({ask.words, true});
        }
        write(sheet, *page_, paragraphs, (maps_.empty() ? 1.4 : 1) * line_);
    }
    if (standings_) {
        const TextTable table = workspace_->versus->standings();
        writeTable(sheet, *standings_, table, std::array{2.2, 1.0, 1.0, 2.2}, {});
        for (std::size_t side = 0; side < maps_.size(); ++side) {
            writeLine(sheet, maps_[side].low + Vec2{line_, -0.6 * line_}, maps_[side].size().x - line_,
                      table[side + 1][0], palette_.words(), true);
        }
    }
    if (queues_) {
        writeQueues(sheet);
    }
    if (sentence_) {
        write(sheet, *sentence_, std::array{Paragraph{debugger.replan()->explain(debugger.cursor().step).sentence}},
              line_);
    }
    if (code_) {
        writeCode(sheet);
    }
    if (legend_) {
        writeLegend(sheet, scene);
    }
    std::erase_if(sheet.words, [](const Sheet::Words& each) { return each.text.empty(); });
    return sheet;
}

} // namespace sightline
