#include "app_support/command.hpp"
#include "cli/progress_line.hpp"
#include "embedded/assets.hpp"
#include "support/temporary_folder.hpp"

#include <sys/stat.h>

namespace sightline::test {
namespace {

/// Keeps what is written to it, from any thread, and lays it out as a terminal would.
class Terminal final : public std::streambuf {
public:
    /// Blocks until these words have been written.
    void waitFor(const std::string& words) {
        std::unique_lock lock(mutex_);
        hasGrown_.wait(lock, [&] { return written_.find(words) != std::string::npos; });
    }

    /// What is left to see, with no spaces at the ends of lines.
    std::string screen() {
        const std::scoped_lock lock(mutex_);
        std::string shown;
        std::size_t cursor = 0;
        for (const char letter : written_) {
            if (letter == '\r') {
                cursor = shown.rfind('\n') + 1;
            } else if (letter == '\n') {
                cursor = shown.erase(shown.find_last_not_of(' ') + 1).append("\n").size();
            } else {
                shown.replace(cursor++, 1, 1, letter);
            }
        }
        return shown.erase(shown.find_last_not_of(' ') + 1);
    }

    std::ostream stream{this};

protected:
    int_type overflow(int_type letter) override {
        const std::scoped_lock lock(mutex_);
        written_ += traits_type::to_char_type(letter);
        hasGrown_.notify_all();
        return letter;
    }

private:
    std::mutex mutex_;
    std::condition_variable hasGrown_;
    std::string written_;
};

TEST(ProgressLines, ShowTheStageMakeWayForOutputAndLeaveNothing) {
    Terminal terminal;
    {
        cli::ProgressLine line({terminal.stream, terminal.stream, true});
        line.console().showProgress("Joining the nodes", 2, 5);
        terminal.waitFor("Joining the nodes, 40%");
        line.console().out << "one" << '\n';
        line.console().showProgress("Drawing");
        terminal.waitFor("Drawing (");
        line.console().err << "two\n";
        line.console().showProgress("Ending");
        terminal.waitFor("Ending");
    }
    EXPECT_EQ(terminal.screen(), "one\ntwo\n");
}

TEST(ProgressLines, AppearForACommandThatIsHeldUpAndStayOutOfItsResults) {
    TemporaryFolder folder;
    const std::string map = folder / "slow.sightline.json";
    ASSERT_EQ(mkfifo(map.c_str(), 0600), 0);
    Terminal terminal;
    const std::jthread supplier([&] {
        terminal.waitFor("Reading the map");
        folder.write("slow.sightline.json", asset("tiny.sightline.json"));
    });
    std::ostringstream results;
    EXPECT_EQ(cli::run({"info", map, "--json"}, {results, terminal.stream, true}, {}), cli::ExitStatus::Done);
    EXPECT_EQ(valueOf(parseJson(results.str()))["area"], 96);
    EXPECT_EQ(terminal.screen(), "");
}

TEST(ProgressLines, FollowTheBuildAndTheQueries) {
    TemporaryFolder folder;
    cli::Options options;
    options.map = folder.write("outpost.sightline.json", asset("outpost.sightline.json"));
    options.queries = folder.write("trips.csv", "sx,sy,gx,gy\n4,20,5,20\n4,20,6,20\n");
    std::ostringstream printed;
    TaskMonitor monitor;
    valueOf(cli::runInfo(options, {printed, printed, true, &monitor}));
    EXPECT_STRNE(monitor.stage(), "");
    valueOf(cli::runPath(options, {printed, printed, true, &monitor}));
    EXPECT_STREQ(monitor.stage(), "Finding the routes");
    EXPECT_EQ(monitor.fraction(), 0.5);
}

TEST(ProgressLines, PassOnAFailureToWrite) {
    std::ostream closed(nullptr);
    std::ostringstream complaints;
    EXPECT_EQ(cli::run({"experiment", "scaling"}, {closed, complaints, true}, {}), cli::ExitStatus::BadInput);
    EXPECT_THAT(complaints.str(), testing::HasSubstr("cannot write to standard output"));
}

} // namespace
} // namespace sightline::test
