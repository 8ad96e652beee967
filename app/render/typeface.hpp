#pragma once

#include "geometry/vector_math.hpp"
#include "render/bitmap.hpp"

namespace sightline {

/// The letters for text that belongs to the picture, and so to exports: ASCII and the sign for infinity.
class Typeface {
public:
    struct Letter {
        /// From the left end of the line's middle, for a line that is 1 high.
        Box box;
        Box inSheet;
    };

    struct Line {
        std::vector<Letter> letters;
        double width = 0;
    };

    static const Typeface& get();

    [[nodiscard]] const Bitmap& sheet() const { return sheet_; }
    /// Any other letter comes out as "?".
    [[nodiscard]] Line layOut(std::string_view text) const;

private:
    Typeface();

    Bitmap sheet_;
    /// Each with how far it moves the pen.
    std::vector<std::pair<Letter, double>> letters_;
};

} // namespace sightline
