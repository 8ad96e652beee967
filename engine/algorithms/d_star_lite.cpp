// D* Lite (Koenig and Likhachev, 2002) on the cells of a grid. It is LPA* with its costs measured from the goal, so it
// also repairs after the start has moved. The key modifier km saves it from sorting its queue again when that happens.

#include "algorithms/lifelong.hpp"
#include "algorithms/registry.hpp"

namespace sightline {

const Algorithm& dStarLiteAlgorithm() {
    using enum lifelong::Line;
    static const lifelong::CellAlgorithm algorithm({
        .name = "dstar-lite",
        .title = "D* Lite",
        .root = lifelong::Root::Goal,
        .pseudoCode = {{Initialize, "rhs(goal) := 0, in a new plan"},
                       {Change, "km := km + h(old start, start)"},
                       {Change, "Update each cell that an edit touches"},
                       {Loop, "while U has a key below the start's,"},
                       {Loop, "      or holds the start:"},
                       {Take, "  u := the lowest key in U"},
                       {Requeue, "  if its key is old:  renew it"},
                       {Settle, "  else if g(u) > rhs(u):  g(u) := rhs(u)"},
                       {Retract, "  else:  g(u) := ∞"},
                       {Update, "  Update u and its neighbours"},
                       {Finish, "follow the parents to the goal"},
                       {Definition, "Update s:"},
                       {Update, "  rhs(s) := min c(s, n) + g(n)"},
                       {Update, "  s is in U if g(s) ≠ rhs(s)"}},
        .keyHelp = "Cells whose g and rhs differ, by key: [min(g, rhs) + h + km; min(g, rhs)].",
        .tip = "Drag the agent, or press X and draw a wall. Space then plays the repair.",
    });
    return algorithm;
}

} // namespace sightline
