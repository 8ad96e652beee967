#include "app_support/sessions.hpp"
#include "platform/files.hpp"
#include "support/temporary_folder.hpp"

#include <gmock/gmock.h>
#include <windows.h>

namespace sightline::test {
namespace {

using testing::HasSubstr;

std::ptrdiff_t filesIn(const TemporaryFolder& folder) {
    return std::distance(std::filesystem::directory_iterator(folder / ""), {});
}

TEST(SavingOnWindows, ANameInAnyScriptReachesTheSystemWhole) {
    const TemporaryFolder folder;
    ASSERT_TRUE(writeFileAtomically(folder / "höhle 地図 🙂.json", "old"));
    ASSERT_TRUE(writeFileAtomically(folder / "höhle 地図 🙂.json", "new\n"));
    EXPECT_NE(GetFileAttributesW((folder / "" / L"h\u00F6hle \u5730\u56F3 \U0001F642.json").c_str()),
              INVALID_FILE_ATTRIBUTES);
    EXPECT_EQ(valueOf(readBinaryFile(folder / "höhle 地図 🙂.json")), "new\n");
    EXPECT_EQ(filesIn(folder), 1);
}

TEST(SavingOnWindows, AFileThatAnotherProgramHoldsIsLeftAsItWas) {
    TemporaryFolder folder;
    const auto path = folder.write("map.json", "old");
    {
        const std::ifstream held(path);
        EXPECT_THAT(errorOf(writeFileAtomically(path, "new")), HasSubstr("map.json: cannot write it"));
    }
    EXPECT_EQ(folder.read("map.json"), "old");
    EXPECT_EQ(filesIn(folder), 1);
}

TEST(SavingOnWindows, RefusesAReadOnlyFileAndANameThatCannotBe) {
    TemporaryFolder folder;
    const auto path = folder.write("map.json", "old");
    SetFileAttributesW(path.c_str(), FILE_ATTRIBUTE_READONLY);
    EXPECT_THAT(errorOf(writeFileAtomically(path, "new")), HasSubstr("read-only"));
    SetFileAttributesW(path.c_str(), FILE_ATTRIBUTE_NORMAL);
    EXPECT_THAT(errorOf(writeFileAtomically(folder / "map.json:2", "new")), HasSubstr("a name cannot have"));
    EXPECT_EQ(folder.read("map.json"), "old");
}

TEST(SavingOnWindows, RemovesAbandonedDraftsButNotOneThatIsOpen) {
    TemporaryFolder folder;
    folder.write("map.json.saving-0", "abandoned");
    const std::ofstream open(folder / "map.json.saving-1");
    ASSERT_TRUE(writeFileAtomically(folder / "map.json", "new"));
    EXPECT_FALSE(std::filesystem::exists(folder / "map.json.saving-0"));
    EXPECT_TRUE(std::filesystem::exists(folder / "map.json.saving-1"));
}

TEST(SavingOnWindows, PathsOnOtherDrivesAndOnSharesStayWhole) {
    EXPECT_EQ(absolutePath(R"(\\art\levels\old\..\cave.obj)").string(), R"(\\art\levels\cave.obj)");
    const std::vector<std::array<std::string, 3>> cases{
        {R"(Q:\maps)", R"(Q:\art\cave.obj)", "../art/cave.obj"},
        {R"(Q:\maps)", R"(R:\art\cave.obj)", "R:/art/cave.obj"},
        {R"(Q:\maps)", R"(\\art\levels\cave.obj)", "//art/levels/cave.obj"},
        {R"(\\art\levels\maps)", R"(\\art\levels\cave.obj)", "../cave.obj"},
        {R"(\\art\maps)", R"(\\art\levels\cave.obj)", "//art/levels/cave.obj"},
        {R"(\\art\maps)", R"(Q:\cave.obj)", "Q:/cave.obj"},
        {"/", R"(\\art\levels\cave.obj)", "//art/levels/cave.obj"},
        {"/", R"(Q:\cave.obj)", "Q:/cave.obj"}};
    for (const auto& [folder, path, text] : cases) {
        EXPECT_EQ(pathTextFrom(folder, path), text);
        EXPECT_EQ(pathFrom(folder, text).string(), path);
    }
}

TEST(SavingOnWindows, ALockHasOneHolder) {
    const TemporaryFolder folder;
    std::optional<FileLock> first = FileLock::take(folder / "a.lock");
    ASSERT_TRUE(first);
    EXPECT_FALSE(FileLock::take(folder / "a.lock"));
    first.reset();
    EXPECT_TRUE(FileLock::take(folder / "a.lock"));
}

} // namespace
} // namespace sightline::test
