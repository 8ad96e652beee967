#pragma once

#include "formats/map/map_file.hpp"
#include "formats/map/object_kinds.hpp"
#include "formats/tables/queries.hpp"

namespace sightline {

inline constexpr int replayFormatVersion = 1;

/// An agent of the map by name, with any of its settings overridden.
struct AgentChoice {
    std::optional<std::string> name;
    std::optional<double> radius;
    NamedValues weights;
    NamedValues access;
    Body body{};

    friend bool operator==(const AgentChoice&, const AgentChoice&) = default;
};

/// What the operations of a replay script do. Each has the `name` that a script gives under the key "op".
namespace op {

struct Plan {
    static constexpr std::string_view name = "plan";
    LoosePoint from;
    LoosePoint to;
    AgentChoice agent;
    std::optional<double> snap;
    std::optional<Replanner> replanner;
    /// Without it, whoever runs the script chooses.
    std::optional<AlgorithmChoice> algorithm{};
    std::optional<bool> refine{};
};

struct Move {
    static constexpr std::string_view name = "move";
    LoosePoint to;
};

struct Step {
    static constexpr std::string_view name = "step";
};

struct SetAgent {
    static constexpr std::string_view name = "set_agent";
    AgentChoice agent;
};

/// Fails if the world already has an object of this kind with this id.
template <class Item>
struct Add {
    static constexpr std::string_view name = Descriptor<Item>::addOperation;
    Item item;
};

/// Fails unless the world has an object of this kind with this id.
template <class Item>
struct Replace {
    static constexpr std::string_view name = Descriptor<Item>::replaceOperation;
    Item item;
};

template <class Item>
struct Remove {
    static constexpr std::string_view name = Descriptor<Item>::removeOperation;
    std::string id;
};

/// Switches an object on or off.
template <class Item>
struct Enable {
    static constexpr std::string_view name = Descriptor<Item>::enableOperation;
    std::string id;
    bool enabled = true;
};

struct SetCosts {
    static constexpr std::string_view name = "set_costs";
    std::string region;
    NamedValues costs;
};

} // namespace op

/// Messages list the operations in this order, and a recording edits the kinds of object in this order.
using Action = std::variant<op::Plan, op::Move, op::Step, op::SetAgent,                     //
                            op::Add<Obstacle>, op::Replace<Obstacle>, op::Remove<Obstacle>, //
                            op::Add<Zone>, op::Replace<Zone>, op::Remove<Zone>,             //
                            op::Add<Link>, op::Remove<Link>, op::Enable<Link>, op::SetCosts>;

template <class Variant>
struct ActionTable;

template <class... Alternatives>
struct ActionTable<std::variant<Alternatives...>> {
    static constexpr std::array names{Alternatives::name...};

    /// Calls `visit` with an empty action of each type.
    static void forEach(const auto& visit) { (visit(Alternatives{}), ...); }
};

/// In the order of Action's alternatives.
inline constexpr auto actionNames = ActionTable<Action>::names;

struct Expectation {
    std::optional<Status> status;
    std::optional<double> cost;
    /// A share of the cost.
    double tolerance = 1e-4;
};

/// What a lesson shows once an operation is done.
struct PageScript {
    /// It may quote figures, as in "{cost=10.6}".
    std::string words;
    /// Whether the student is to click the nodes that come next.
    bool isQuiz = false;
    /// Whether the visibility graph is shown beside a grid search.
    bool compares = false;
};

struct Operation {
    std::size_t line = 0;
    Action action;
    /// Which search it concerns and reports on. Without a name, the one that was last named or planned.
    std::optional<std::string> search;
    /// How many steps the search may take afterwards. Without a limit it runs to its end.
    std::optional<std::size_t> steps;
    Expectation expect;
    std::optional<PageScript> page{};
};

struct ReplayScript {
    /// The map that it was recorded on, relative to the script, and that map's hashOfText. Both may be empty.
    std::string map;
    std::string mapHash;
    std::vector<Operation> operations;
    /// Only a lesson has one.
    std::string title{};
    /// The version of Sightline that recorded it. Version 1.0.0 did not say.
    std::string madeBy = "1.0.0";

    /// False for a script that was written by hand.
    [[nodiscard]] bool isRecording() const { return !mapHash.empty(); }
    [[nodiscard]] bool isFromAnotherVersion() const;
};

/// Fails if there is no `plan`.
Result<ReplayScript> parseReplayScript(std::string_view text, Warnings& warnings);
std::string replayScriptText(const ReplayScript& script);

/// Writes the script, and beside it the map that it starts from.
Result<> saveRecording(const MapFile& map, std::vector<Operation> operations, const std::filesystem::path& path);
/// Where saveRecording puts the map: beside the real script, if that is a symbolic link.
std::filesystem::path mapPathOfRecording(const std::filesystem::path& script);

LoosePoint loose(Vec3 point);
/// The agent is written out in full, since the map may have none like it.
op::Plan planOf(const Query& query, const AlgorithmChoice& choice = {});

/// A warning if the script was recorded on a map file with other text than this one's.
std::optional<std::string> checkMapHash(const ReplayScript& script, const std::filesystem::path& map);

Result<AgentProfile> resolve(const MapFile& map, const AgentChoice& choice, AgentProfile fallback = {});

} // namespace sightline
