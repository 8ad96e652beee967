#include "app_support/command.hpp"
#include "embedded/assets.hpp"
#include "formats/text.hpp"
#include "platform/files.hpp"
#include "support/temporary_folder.hpp"

#include <pugixml.hpp>

namespace sightline::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

struct Slides : testing::Test {
    /// The words of an SVG, which must be well formed.
    [[nodiscard]] std::vector<std::string> wordsIn(const std::string& file) const {
        pugi::xml_document document;
        EXPECT_TRUE(document.load_file(std::string(folder / file).c_str())) << file;
        std::vector<std::string> all;
        for (const pugi::xpath_node& text : document.select_nodes("//text")) {
            all.emplace_back(text.node().text().get());
        }
        return all;
    }

    TemporaryFolder folder;
    std::string wall = folder.write("wall.sightline.json", asset("wall.sightline.json"));
    std::string lesson =
        folder.write("a.jsonl", R"({"format": "sightline-replay", "version": 1, "map": "wall.sightline.json"}
{"op": "plan", "from": [1.5, 2.5], "to": [5.5, 2.5], "grid": {"neighbours": 4}, "steps": 0, "say": "<b>é\u0001 & %s", "hide": ["map"]}
{"op": "step", "steps": 99, "say": "It costs {cost}.", "versus": {"grid": {"algorithm": "greedy", "neighbours": 4}}})");
};

TEST_F(Slides, AnSvgHasTheLegendTheQueuesAndTheCodeAsText) {
    const std::vector<std::string> bare{"render",   wall,   "--from", "1.5,2.5", "--to", "5.5,2.5",
                                        "--search", "grid", "--step", "1",       "-o",   folder / "a.svg"};
    for (const auto& [flag, words] :
         {std::pair{"--legend", "closed"}, {"--queues", "Open (8)"}, {"--code", "trace the parents back"}}) {
        std::vector<std::string> arguments = bare;
        ASSERT_EQ(Command(arguments).status, 0);
        EXPECT_THAT(wordsIn("a.svg"), testing::Not(Contains(words)));
        arguments.emplace_back(flag);
        ASSERT_EQ(Command(arguments).status, 0);
        EXPECT_THAT(wordsIn("a.svg"), testing::AllOf(Contains(words), Contains(HasSubstr("(1, 2) is closed"))));
    }
}

TEST_F(Slides, ALessonGivesOneForEachPage) {
    ASSERT_EQ(Command({"render", lesson, "--all-pages", "-o", folder / "page.svg"}).status, 0);
    EXPECT_THAT(wordsIn("page-0001.svg"), testing::ElementsAre("<b>é  & %s"));
    EXPECT_THAT(wordsIn("page-0002.svg"), testing::IsSupersetOf({"It costs 8.", "Greedy best-first", "0%"}));
    EXPECT_THAT(Command({"render", lesson, "--page", "3", "-o", folder / "a.svg"}).err,
                HasSubstr("there is no page 3"));
}

TEST_F(Slides, EveryPartFitsAPictureOfAnyShape) {
    for (const auto& [width, height] : {std::pair{"16", "16"}, {"16", "900"}, {"900", "16"}, {"641", "403"}}) {
        const Command drawn({"render", lesson, "--all-pages", "--legend", "--queues", "--code", "--width", width,
                             "--height", height, "-o", folder / "a.png"});
        EXPECT_EQ(drawn.status, 0) << drawn.err;
        EXPECT_THAT(valueOf(readBinaryFile(folder / "a-0002.png")), testing::StartsWith("\x89PNG"));
    }
}

} // namespace
} // namespace sightline::test
