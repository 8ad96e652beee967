#include "app_support/sessions.hpp"
#include "formats/text.hpp"
#include "platform/files.hpp"
#include "support/temporary_folder.hpp"

namespace sightline::test {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

TEST(Text, EveryEncodingAndLineEndReadsAlike) {
    for (const std::string& bytes : {"é\nb\n"s, "\xEF\xBB\xBFé\r\nb\r\n"s, "\xE9\rb\r"s, "\xFF\xFE\xE9\0\n\0b\0\n\0"s,
                                     "\xFE\xFF\0\xE9\0\n\0b\0\n"s}) {
        EXPECT_EQ(valueOf(decodeText(bytes)), "é\nb\n");
    }
}

// uchardet 0.0.7 misreads all five of these. ICU 72's detector misreads the second, the third and the last.
TEST(Text, ShortUnmarkedAndMixedFilesAreRead) {
    EXPECT_EQ(valueOf(decodeText("newmtl café\n")), "newmtl café\n");
    EXPECT_EQ(valueOf(decodeText("newmtl ni\xF1o\n")), "newmtl niño\n");
    EXPECT_EQ(valueOf(decodeText("\xE9\0\n\0b\0\n\0"s)), "é\nb\n");
    EXPECT_EQ(valueOf(decodeText("\0\xE9\0\n\0b\0\n"s)), "é\nb\n");
    EXPECT_EQ(valueOf(decodeText("# for\xEAt\nusemtl café\n")), "# forêt\nusemtl café\n");
}

TEST(Text, CarriageReturnsEndALineEachUnlessALineFeedFollowsThem) {
    EXPECT_EQ(valueOf(decodeText("a\r\rb\r\r\nc\r\r")), "a\n\nb\nc\n\n");
}

TEST(Text, ANumberMustBeFiniteAndFillItsField) {
    EXPECT_EQ(parseNumber("-1,5e1"), -15);
    for (const char* bad : {"", "nan", "inf", "1e999", "1.5m", "1,2,3"}) {
        EXPECT_FALSE(parseNumber(bad)) << bad;
    }
}

TEST(Files, ErrorsNameTheFile) {
    const TemporaryFolder folder;
    EXPECT_THAT(errorOf(readTextFile(folder / "missing.obj")), HasSubstr("missing.obj"));
    EXPECT_THAT(errorOf(writeFileAtomically(folder / "no/such.json", "x")), HasSubstr("such.json"));
}

} // namespace
} // namespace sightline::test
