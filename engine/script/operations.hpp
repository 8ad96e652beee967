#pragma once

#include "script/object_kinds.hpp"
#include "script/page_script.hpp"

#include <sightline/crowd.hpp>

// What one line of a replay script holds, in a file or on the live link.
namespace sightline {

/// The words for these in files and on the command line, in the order of their values.
inline constexpr std::array<std::string_view, 5> statusNames{"pending", "found", "no_path", "start_blocked",
                                                             "goal_blocked"};
inline constexpr std::array<std::string_view, 4> replannerNames{"scratch-all", "scratch-lazy", "incremental-all",
                                                                "incremental"};

constexpr std::string_view nameOf(Status status) {
    return statusNames[static_cast<std::size_t>(status)];
}
constexpr std::string_view nameOf(Replanner replanner) {
    return replannerNames[static_cast<std::size_t>(replanner)];
}

inline constexpr std::array<std::string_view, 5> progressNames{"travelling", "arrived", "failed", "stopped", "driven"};

/// A point as people give it: X and Z, with or without a height.
struct LoosePoint {
    Vec2 plan;
    std::optional<double> y;

    friend bool operator==(const LoosePoint&, const LoosePoint&) = default;
};

inline LoosePoint loose(Vec3 point) {
    return {{point.x, point.z}, point.y};
}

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

/// Unlike a new plan, it keeps what it can of the search.
struct MoveGoal {
    static constexpr std::string_view name = "move_goal";
    LoosePoint to;
};

/// Introduces an agent of a crowd, before the first frame that has it.
struct AddAgent {
    static constexpr std::string_view name = "add_agent";
    std::uint32_t crowd = 0;
    std::uint32_t id = 0;
    /// Its searches go by this name too.
    std::string label;
    double radius = 0;
    std::optional<Rgb> colour;
};

/// Where all the agents of a crowd are.
struct ShowCrowd {
    struct Agent {
        std::uint32_t id = 0;
        Vec3 position;
        Progress progress = Progress::Travelling;
        bool isWaiting = false;
        double secondsHeldUp = 0;
    };

    static constexpr std::string_view name = "crowd";
    std::uint32_t crowd = 0;
    double seconds = 0;
    std::vector<Agent> agents;
};

/// Something that the reader should be told.
struct Note {
    static constexpr std::string_view name = "note";
    std::string text;
};

/// Goes on with another map, and ends every search.
struct Rebuild {
    static constexpr std::string_view name = "rebuild";
    /// Relative to the script.
    std::string map;
    /// Whether the debugger is to show the next plan as a repair of the search before it, if that can be.
    bool repairs = false;
};

} // namespace op

/// Messages list the operations in this order, and a recording edits the kinds of object in this order.
using Action = std::variant<op::Plan, op::Move, op::Step, op::SetAgent,                      //
                            op::Add<Obstacle>, op::Replace<Obstacle>, op::Remove<Obstacle>,  //
                            op::Add<Zone>, op::Replace<Zone>, op::Remove<Zone>,              //
                            op::Add<Link>, op::Remove<Link>, op::Enable<Link>, op::SetCosts, //
                            op::MoveGoal, op::AddAgent, op::ShowCrowd, op::Note, op::Rebuild>;

template <class... Alternatives>
bool isOneOf(const Action& action) {
    return (std::holds_alternative<Alternatives>(action) || ...);
}

/// Whether it concerns no search, and so has no result.
inline bool isAside(const Action& action) {
    return isOneOf<op::AddAgent, op::ShowCrowd, op::Note, op::Rebuild>(action);
}

/// Whether it changes an obstacle, a zone, a link or a region's costs.
inline bool isEdit(const Action& action) {
    return !isAside(action) && !isOneOf<op::Plan, op::Move, op::MoveGoal, op::Step, op::SetAgent>(action);
}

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
    /// What the search minimised. A game knows this without the work of reading the route.
    std::optional<double> graphCost{};
};

/// What a replan took in the game that was recorded.
struct GameEffort {
    std::size_t steps = 0;
    double micros = 0;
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
    /// Why the search ran, where the operations do not show it.
    std::string cause{};
    std::optional<GameEffort> inGame{};
};

} // namespace sightline
