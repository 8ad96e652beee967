#pragma once

#include "inspect/algorithm.hpp"

// Each is defined in a file of its own.
namespace sightline {

const Algorithm& incrementalAlgorithm();
const Algorithm& graphAStarAlgorithm();
const Algorithm& aStarAlgorithm();
const Algorithm& breadthFirstAlgorithm();
const Algorithm& dijkstraAlgorithm();
const Algorithm& greedyAlgorithm();
const Algorithm& jumpPointAlgorithm();
const Algorithm& thetaStarAlgorithm();
const Algorithm& lpaStarAlgorithm();
const Algorithm& dStarLiteAlgorithm();

} // namespace sightline
