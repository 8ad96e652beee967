#pragma once

#include "document/table_text.hpp"
#include "render/sheet.hpp"
#include "tools/scene.hpp"

namespace sightline {

/// What goes round the map.
struct SlideParts {
    /// The step's sentence, and the names of a few nodes.
    bool hasCaptions = true;
    bool hasLegend = false;
    bool hasQueues = false;
    bool hasCode = false;
    /// The words of a lesson's page.
    std::optional<PageScript> page{};
};

/// Where each part of an export goes. That does not depend on the step, so the frames of an animation line up.
class Slide {
public:
    Slide(Workspace& workspace, SlideParts parts, Vec2 size, const Palette& palette);

    /// In whole pixels: none for a page of text alone, and two for a comparison. Two are of one size.
    [[nodiscard]] std::span<const Box> maps() const { return maps_; }
    /// All but the maps, for the moment that the scene shows. It must be the workspace's.
    [[nodiscard]] Sheet sheetFor(const Scene& scene) const;

private:
    struct Paragraph {
        std::string text;
        bool isBold = false;
        bool hasPlate = false;
    };

    void placeMaps(Box room);
    /// Makes the text smaller if that is the only way to fit it in.
    void write(Sheet& sheet, const Box& box, std::span<const Paragraph> paragraphs, double largest) const;
    void writeLine(Sheet& sheet, Vec2 start, double width, const std::string& text, Colour colour, bool isBold) const;
    void writeTable(Sheet& sheet, const Box& box, const TextTable& table, std::span<const double> shares,
                    std::span<const Symbol> marks) const;
    void writeQueues(Sheet& sheet) const;
    void writeCode(Sheet& sheet) const;
    void writeLegend(Sheet& sheet, const Scene& scene) const;

    Workspace* workspace_;
    SlideParts parts_;
    Palette palette_;
    /// The height of a line of text.
    double line_;
    std::vector<Box> maps_;
    // Each is nothing if it is left out.
    std::optional<Box> page_;
    std::optional<Box> code_;
    std::optional<Box> queues_;
    std::optional<Box> standings_;
    std::optional<Box> sentence_;
    std::optional<Box> legend_;
};

} // namespace sightline
