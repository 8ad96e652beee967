// The manual's pictures of the workspaces are the reference pictures. SIGHTLINE_RETAKE=1 takes them again.
#include "gui_support/driven_window.hpp"
#include "x_input.hpp"

#include <stb_image.h>
#include <stb_image_write.h>

namespace sightline::test {
namespace {

constexpr int screenWidth = 1280;
constexpr int screenHeight = 720;
constexpr std::ptrdiff_t rowBytes = 3L * screenWidth;

/// Compares the means of small squares, since drivers and versions of a font smooth their edges differently.
int countChangedSquares(const unsigned char* a, const unsigned char* b) {
    constexpr std::ptrdiff_t side = 8;
    int changed = 0;
    for (std::ptrdiff_t top = 0; top < screenHeight; top += side) {
        for (std::ptrdiff_t left = 0; left < screenWidth; left += side) {
            std::array<int, 3> sums{};
            for (std::ptrdiff_t i = 0; i < 3 * side * side; ++i) {
                const std::ptrdiff_t at = (top + i / (3 * side)) * rowBytes + 3 * left + i % (3 * side);
                sums[static_cast<std::size_t>(i % 3)] += a[at] - b[at];
            }
            changed += std::ranges::any_of(sums, [](int sum) { return std::abs(sum) > 10 * side * side; }) ? 1 : 0;
        }
    }
    return changed;
}

// NOLINTNEXTLINE(misc-multiple-inheritance): the benchmarks drive the same window without GoogleTest.
struct Pictures : testing::Test, DrivenWindow {
    Pictures() { openCopyOf("outpost"); }

    void expectPicture(const std::string& name) {
        movePointer({900, 10});
        waitUntil([&] { return !editor().workspace().measureEdges() && !editor().workspace().answerer().isBusy(); });
        drawFrame();
        drawFrame();
        const std::vector<unsigned char> shown = XInput().screenshot(screenWidth, screenHeight);
        ASSERT_GT(std::ranges::max(shown), 200) << "the screen is blank";
        const std::string path = SIGHTLINE_DOCS "/" + name;
        if (std::getenv("SIGHTLINE_RETAKE") != nullptr) {
            ASSERT_NE(stbi_write_png(path.c_str(), screenWidth, screenHeight, 3, shown.data(), 0), 0);
        }
        int width = 0;
        int height = 0;
        const std::shared_ptr<unsigned char> reference(stbi_load(path.c_str(), &width, &height, nullptr, 3),
                                                       stbi_image_free);
        ASSERT_EQ(std::pair(width, height), std::pair(screenWidth, screenHeight)) << path;
        EXPECT_LT(countChangedSquares(shown.data(), reference.get()), 15) << path;
    }
};

TEST_F(Pictures, Design) {
    expectPicture("design.png");
}

TEST_F(Pictures, GapsInTheLightTheme) {
    editor().preferences.appearance.isLight = true;
    editor().windows.showsTips = false;
    clickOn("Which doors stop whom?");
    expectPicture("gaps.png");
}

TEST_F(Pictures, Debug) {
    editor().windows.showsTips = false;
    press("F3");
    expectPicture("debug.png");
}

TEST_F(Pictures, Teach) {
    press("F4");
    clickOn("Repairing a search: LPA*");
    waitUntil([&] { return editor().map().lesson && !editor().hasDialog(); });
    for (std::size_t page = 1; page <= 2; ++page) {
        press("Page_Down");
        waitUntil([&] { return editor().map().page == page && !editor().hasDialog(); });
    }
    expectPicture("teach.png");
}

} // namespace
} // namespace sightline::test
