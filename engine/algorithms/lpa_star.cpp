// Lifelong Planning A* (Koenig, Likhachev and Furcy, 2004) on the cells of a grid. Its costs are measured from the
// start, so it repairs after an edit or a move of the goal, and begins again when the start moves.

#include "algorithms/lifelong.hpp"
#include "algorithms/registry.hpp"

namespace sightline {

const Algorithm& lpaStarAlgorithm() {
    using enum lifelong::Line;
    static const lifelong::CellAlgorithm algorithm({
        .name = "lpa",
        .title = "LPA*",
        .root = lifelong::Root::Start,
        .pseudoCode = {{Initialize, "rhs(start) := 0, in a new plan"},
                       {Change, "Update each cell that an edit touches"},
                       {Loop, "while U has a key below the goal's,"},
                       {Loop, "      or holds the goal:"},
                       {Take, "  u := the lowest key in U"},
                       {Settle, "  if g(u) > rhs(u):  g(u) := rhs(u)"},
                       {Retract, "  else:  g(u) := ∞"},
                       {Update, "  Update u and its neighbours"},
                       {Finish, "trace the parents from the goal"},
                       {Definition, "Update s:"},
                       {Update, "  rhs(s) := min g(n) + c(n, s)"},
                       {Update, "  s is in U if g(s) ≠ rhs(s)"}},
        .keyHelp = "Cells whose g and rhs differ, by key: [min(g, rhs) + h; min(g, rhs)].",
        .tip = "Press X and draw a wall across the route. Space then plays the repair.",
    });
    return algorithm;
}

} // namespace sightline
