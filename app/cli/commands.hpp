#pragma once

#include "formats/map/loader.hpp"
#include "formats/replay/replay_script.hpp"

#include <ostream>

namespace sightline {
enum class KeyFormat : std::uint8_t;
enum class RandomEnds : std::uint8_t;
} // namespace sightline

namespace sightline::cli {

enum class ExitStatus : std::uint8_t {
    Done = 0,
    /// A single query found no route, or an expectation failed.
    Failed = 1,
    BadInput = 2
};

/// The flags of every command, as typed.
struct Options {
    std::filesystem::path map;
    ImportOptions import;
    bool json = false;
    bool textbook = false;
    bool fullGraph = false;
    bool skipsRefining = false;
    std::optional<std::string> followed;

    AgentChoice agent;
    double snap = 0;
    Replanner replanner = Replanner::Incremental;
    bool partial = false;
    bool searchesGrid = false;
    /// Empty for the default.
    std::string algorithmName;
    GridOptions grid;
    std::string from;
    std::string to;
    std::filesystem::path queries;
    /// 0 for one on each core.
    unsigned threads = 0;
    std::filesystem::path script;
    std::optional<std::size_t> slowest;
    /// For `attach`. It is empty for the usual address.
    std::optional<std::string> game;
    std::string token;
    std::string experiment;

    bool isStrict = false;
    std::optional<double> mostDrop;
    std::optional<double> mostJump;
    bool acceptsLinks = false;

    std::optional<std::string> rival;
    std::optional<double> widestGap;
    std::string via;
    RandomEnds randomEnds{};
    std::size_t tripCount = 300;
    std::uint64_t seed = 1;
    bool usesSavedQueries = false;
    /// For `diff`, whose old map is `map`.
    std::filesystem::path newMap;

    std::filesystem::path output;
    bool replaces = false;
    int width = 1600;
    int height = 1000;
    bool topView = false;
    bool showsGraph = false;
    bool lightTheme = false;
    std::optional<std::size_t> step;
    bool writesFrames = false;
    int mostFrames = 120;
    double framesPerSecond = 4;
    bool showsLegend = false;
    bool showsQueues = false;
    bool showsCode = false;
    std::string versus;
    /// Counting from 1.
    std::optional<std::size_t> page;
    bool writesAllPages = false;

    /// The lesson that a student's answers are to.
    std::filesystem::path lesson;
    std::filesystem::path students;
    std::size_t variantCount = 0;
    std::optional<std::size_t> quizSteps;
    KeyFormat keyFormat{};

    [[nodiscard]] SearchSpace space() const { return searchesGrid ? SearchSpace::Grid : SearchSpace::Graph; }
    [[nodiscard]] AlgorithmChoice algorithm() const {
        const Algorithm* named = findAlgorithm(space(), algorithmName);
        return {named != nullptr ? named : algorithmsFor(space()).front(), grid};
    }
};

struct Console {
    std::ostream& out;
    std::ostream& err;
    /// Whether someone is watching `err`, so that a long command should show its progress there.
    bool isTerminal = false;
    /// Where a command reports its progress. Null if that is not shown.
    TaskMonitor* monitor = nullptr;

    /// A command is never cancelled, so this does not throw.
    void showProgress(const char* stage, std::size_t done = 0, std::size_t total = 1) const {
        if (monitor != nullptr) {
            if (monitor->stage() != stage) {
                monitor->beginStage(stage);
            }
            monitor->report(static_cast<double>(done) / static_cast<double>(total));
        }
    }
};

Result<ExitStatus> runInfo(const Options& options, const Console& console);
Result<ExitStatus> runPath(const Options& options, const Console& console);
Result<ExitStatus> runReplay(const Options& options, const Console& console);
Result<ExitStatus> runCheck(const Options& options, const Console& console);
/// `check`, for a lesson or for a student's answers.
Result<ExitStatus> checkLesson(const Options& options, const Console& console);
Result<ExitStatus> markAnswers(const Options& options, const Console& console);
Result<ExitStatus> runHomework(const Options& options, const Console& console);
Result<ExitStatus> runKey(const Options& options, const Console& console);
Result<ExitStatus> runReach(const Options& options, const Console& console);
Result<ExitStatus> runGaps(const Options& options, const Console& console);
Result<ExitStatus> runWhy(const Options& options, const Console& console);
Result<ExitStatus> runTraffic(const Options& options, const Console& console);
Result<ExitStatus> runDiff(const Options& options, const Console& console);
Result<ExitStatus> runBake(const Options& options, const Console& console);
Result<ExitStatus> runProbe(const Options& options, const Console& console);
Result<ExitStatus> runLedges(const Options& options, const Console& console);
Result<ExitStatus> runConvert(const Options& options, const Console& console);
Result<ExitStatus> runExperiment(const Options& options, const Console& console);
Result<ExitStatus> runRender(const Options& options, const Console& console);

} // namespace sightline::cli
