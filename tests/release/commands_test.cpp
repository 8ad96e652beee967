#include "saved_files.hpp"

#include "platform/system.hpp"

#include "formats/text.hpp"

namespace sightline::test {
namespace {

/// The keys whose values may change as routes, messages and graphs get better.
std::set<std::string> looseKeysOf(const Json& result) {
    std::set<std::string> keys{"points",   "point",       "reason",     "message", "places", "text",
                               "walls",    "faces",       "nodes",      "edges",   "value",  "micros",
                               "expanded", "start_edges", "graph_cost", "build_ms"};
    if (result.contains("partial") || result.contains("query")) {
        keys.insert({"cost", "costs", "length"});
    }
    return keys;
}

TEST_F(Release, CommandsGiveTheSameExitStatusKeysAndValues) {
    const std::vector<Json> runs = linesOf("commands.jsonl");
    ASSERT_EQ(runs.size(), 49U);
    for (const Json& run : runs) {
        SCOPED_TRACE(run.at("arguments").dump());
        // Outside a page, the browser's build has no OpenGL.
        if (isInBrowser && run.at("arguments").front() == "render") {
            continue;
        }
        const Command command(run.at("arguments").get<std::vector<std::string>>());
        EXPECT_EQ(command.status, run.at("exit")) << command.err;
        // In order, but more may come between them: `check` may learn of new kinds of problem.
        const std::vector<Json> printed = command.objects();
        auto next = printed.begin();
        for (const Json& result : run.at("printed")) {
            next = std::find_if(next, printed.end(),
                                [&](const Json& now) { return lossFrom(result, now, looseKeysOf(result)).empty(); });
            ASSERT_NE(next++, printed.end()) << "expected " << result.dump() << " in " << command.out;
        }
    }
}

TEST_F(Release, EveryCommandStillOffersItsFlags) {
    const Json flags = jsonIn("flags.json");
    for (const auto& command : flags.items()) {
        std::string help = (command.key().empty() ? Command({"--help"}) : Command({command.key(), "--help"})).out;
        std::ranges::replace_if(
            help, [](char letter) { return letter == ',' || letter == '\n'; }, ' ');
        EXPECT_THAT(words(help), testing::IsSupersetOf(command.value().get<std::vector<std::string>>()))
            << command.key();
    }
    EXPECT_THAT(Command({"--version"}).out, testing::StartsWith("sightline "));
}

TEST_F(Release, TheEditorIsGivenItsFlags) {
    std::ostringstream printed;
    cli::Options given;
    const auto status = cli::run({"game.jsonl", "--follow", "porter", "--textbook", "--scale", "2"}, {printed, printed},
                                 [&](const cli::Options& options) {
                                     given = options;
                                     return Result<>{};
                                 });
    EXPECT_EQ(status, cli::ExitStatus::Done);
    EXPECT_EQ(given.map, "game.jsonl");
    EXPECT_EQ(given.followed, "porter");
    EXPECT_TRUE(given.textbook);
    EXPECT_EQ(given.import.scale, 2);
}

} // namespace
} // namespace sightline::test
