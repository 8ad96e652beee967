// Every algorithm that the editor and the command line offer.
#include "algorithms/registry.hpp"

namespace sightline {

const std::vector<const Algorithm*>& algorithmsFor(SearchSpace space) {
    static const std::vector<const Algorithm*> onGraph{&incrementalAlgorithm(), &graphAStarAlgorithm()};
    static const std::vector<const Algorithm*> onGrid{
        &aStarAlgorithm(),     &breadthFirstAlgorithm(), &dijkstraAlgorithm(), &greedyAlgorithm(),
        &jumpPointAlgorithm(), &thetaStarAlgorithm(),    &lpaStarAlgorithm(),  &dStarLiteAlgorithm()};
    return space == SearchSpace::Graph ? onGraph : onGrid;
}

} // namespace sightline
