#include "app_support/sessions.hpp"
#include "debugger/recording.hpp"
#include "support/temporary_folder.hpp"

#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <csignal>

namespace {

/// Called with the real path of each file or folder that this thread syncs.
thread_local std::function<void(const std::filesystem::path&)> onSync;

} // namespace

// It takes the place of the C library's, since a sync leaves no other trace.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): the library's name for it is reserved.
extern "C" int fsync(int descriptor) {
    if (onSync) {
        onSync(std::filesystem::read_symlink("/proc/self/fd/" + std::to_string(descriptor)));
    }
    return static_cast<int>(syscall(SYS_fsync, descriptor));
}

namespace sightline::test {
namespace {

using testing::HasSubstr;
using testing::UnorderedElementsAre;

class Saving : public testing::Test {
protected:
    [[nodiscard]] std::vector<std::string> namesIn(const std::string& name) const {
        std::vector<std::string> names;
        for (const auto& item : std::filesystem::directory_iterator(folder / name)) {
            names.push_back(item.path().filename());
        }
        return names;
    }

    [[nodiscard]] struct stat statusOf(const std::string& name) const {
        struct stat status {};
        EXPECT_EQ(stat((folder / name).c_str(), &status), 0);
        return status;
    }

    TemporaryFolder folder;
};

TEST_F(Saving, KeepsTheOwnerAndMode) {
    const auto path = folder.write("a", "old");
    // Only root can give a file to another user. Anyone else saves one of their own.
    std::ignore = chown(path.c_str(), 1234, 2345);
    chmod(path.c_str(), 02674);
    const struct stat before = statusOf("a");
    expectDone(writeFileAtomically(path, "new"));
    EXPECT_EQ(folder.read("a"), "new");
    EXPECT_EQ(statusOf("a").st_uid, before.st_uid);
    EXPECT_EQ(statusOf("a").st_gid, before.st_gid);
    EXPECT_EQ(statusOf("a").st_mode, before.st_mode);
}

TEST_F(Saving, KeepsAnAccessControlList) {
    const auto path = folder.write("a", "old");
    const char* name = "system.posix_acl_access";
    // A version, then pairs of rights with a tag, and an id: the owner, one named user, the group, the mask, others.
    const std::array<std::uint32_t, 11> list{2, 0x60001, ~0U, 0x60002, getuid(), 0x40004, ~0U, 0x60010, ~0U, 0x20, ~0U};
    if (setxattr(path.c_str(), name, list.data(), sizeof list, 0) != 0) {
        GTEST_SKIP() << "this file system has no access control lists";
    }
    expectDone(writeFileAtomically(path, "new"));
    std::array<std::uint32_t, 11> kept{};
    EXPECT_GT(getxattr(path.c_str(), name, kept.data(), sizeof kept), 0);
    EXPECT_EQ(kept, list);
}

TEST_F(Saving, SyncsTheFileAndThenItsFolder) {
    const auto path = folder.write("a", "old");
    std::vector<std::string> syncs;
    onSync = [&](const std::filesystem::path& synced) {
        syncs.push_back((synced == realPath(path).parent_path() ? "folder, " : "file, ") + folder.read("a"));
    };
    const Result<> written = writeFileAtomically(path, "new");
    onSync = nullptr;
    expectDone(written);
    EXPECT_THAT(syncs, testing::ElementsAre("file, old", "folder, new"));
}

TEST_F(Saving, ThatIsKilledLeavesTheOldFileAndNothingForEver) {
    const auto path = folder.write("a", "old");
    const pid_t child = fork();
    if (child == 0) {
        onSync = [](const std::filesystem::path&) { std::ignore = raise(SIGKILL); };
        _exit(writeFileAtomically(path, "new") ? 0 : 1);
    }
    int status = 0;
    waitpid(child, &status, 0);
    ASSERT_TRUE(WIFSIGNALED(status));
    EXPECT_EQ(folder.read("a"), "old");
    expectDone(writeFileAtomically(path, "newer"));
    EXPECT_THAT(namesIn(""), UnorderedElementsAre("a"));
}

TEST_F(Saving, RemovesItsOwnAbandonedDraftsAndNoOthers) {
    for (const char* name :
         {"a.saving-0", "a.saving-4711", "a.saving-1", "a.saving-notes", "a.saving-", "b.saving-2"}) {
        folder.write(name, "draft");
    }
    const auto stillBeingWritten = FileLock::take(folder / "a.saving-1");
    expectDone(writeFileAtomically(folder / "a", "new"));
    EXPECT_THAT(namesIn(""), UnorderedElementsAre("a", "a.saving-1", "a.saving-notes", "a.saving-", "b.saving-2"));

    folder.write("recovery/1-2.json.saving-77", "draft");
    EXPECT_THAT(Recovery(folder / "recovery").findAbandoned(), testing::IsEmpty());
    EXPECT_THAT(namesIn("recovery"), testing::IsEmpty());
}

TEST_F(Saving, TakesTheLongestNameAndFollowsALinkToNothingButNotALoop) {
    const std::string longest(255, 'n');
    expectDone(writeFileAtomically(folder / longest, "long"));
    EXPECT_EQ(folder.read(longest), "long");

    std::filesystem::create_symlink("real", folder / "link");
    expectDone(writeFileAtomically(folder / "link", "new"));
    EXPECT_EQ(folder.read("real"), "new");
    EXPECT_TRUE(is_symlink(folder / "link"));

    std::filesystem::create_symlink("loop", folder / "loop");
    EXPECT_THAT(errorOf(writeFileAtomically(folder / "loop", "new")), HasSubstr("loop: cannot write it"));
}

TEST_F(Saving, ThroughALinkGivesPathsFromTheRealFile) {
    const auto session = valueOf(openSessionFile(folder.write("art/a.obj", "v 0 0 0\nv 9 0 0\nv 9 0 9\nf 1 2 3\n")));
    std::filesystem::create_directories(folder / "maps/north");
    for (const std::string name : {"a.sightline.json", "a.jsonl"}) {
        std::filesystem::create_symlink("maps/north/" + name, folder / name);
    }
    expectDone(session->document().save(folder / "a.sightline.json"));
    EXPECT_THAT(folder.read("maps/north/a.sightline.json"), HasSubstr("\"../../art/a.obj\""));

    expectDone(saveRecording(session->debugger().timeline(), folder / "a.jsonl"));
    for (const char* script : {"a.jsonl", "maps/north/a.jsonl"}) {
        const auto replayed = valueOf(openSessionFile(folder / script));
        EXPECT_EQ(replayed->world().summary().area, 40.5);
        EXPECT_THAT(replayed->takeMessages(), testing::IsEmpty());
    }
}

TEST_F(Saving, AScriptWhoseMapIsBesideTheLinkStillOpens) {
    expectDone(saveRecording(openSample("tiny")->debugger().timeline(), folder / "a.jsonl"));
    const auto real = folder.write("elsewhere/a.jsonl", folder.read("a.jsonl"));
    std::filesystem::remove(folder / "a.jsonl");
    std::filesystem::create_symlink(real, folder / "a.jsonl");
    EXPECT_EQ(valueOf(openSessionFile(folder / "a.jsonl"))->world().summary().area, 96);
}

TEST(Files, AWriteThatFailsHalfwayLeavesTheOldFileAndNoLitter) {
    TemporaryFolder folder;
    const auto path = folder.write("map.json", "old");
    rlimit before{};
    getrlimit(RLIMIT_FSIZE, &before);
    const rlimit small{1000, before.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &small);
    const Result<> written = writeFileAtomically(path, std::string(5000, 'x'));
    setrlimit(RLIMIT_FSIZE, &before);
    std::ignore = std::signal(SIGXFSZ, handler);

    EXPECT_THAT(errorOf(written), testing::HasSubstr("map.json"));
    EXPECT_EQ(folder.read("map.json"), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder / ""), {}), 1);
}

} // namespace
} // namespace sightline::test
