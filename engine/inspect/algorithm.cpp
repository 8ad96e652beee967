#include "inspect/algorithm.hpp"

namespace sightline {

std::vector<std::string_view> algorithmNamesFor(SearchSpace space) {
    std::vector<std::string_view> names;
    for (const Algorithm* algorithm : algorithmsFor(space)) {
        names.push_back(algorithm->info().name);
    }
    return names;
}

const Algorithm* findAlgorithm(SearchSpace space, std::string_view name) {
    const std::vector<const Algorithm*>& all = algorithmsFor(space);
    const auto found = std::ranges::find(all, name, [](const Algorithm* each) { return each->info().name; });
    return found != all.end() ? *found : nullptr;
}

std::string parentLabel(const Snapshot& snapshot, NodeSlot slot) {
    const NodeSlot parent = snapshot.parentOf(slot);
    return parent == noSlot ? "" : labelOf(snapshot.nameAt(parent));
}

bool AlgorithmChoice::isOnGrid() const {
    return algorithm->info().space == SearchSpace::Grid;
}

Result<std::unique_ptr<Searcher>> beginSearch(const AlgorithmChoice& choice, const SearchSetting& setting,
                                              const Query& query) {
    if (choice.isOnGrid() && setting.lattice == nullptr) {
        return failure("a grid search needs a grid or a tile map, but this map is a mesh");
    }
    return choice.algorithm->begin(setting, choice.grid, query);
}

} // namespace sightline
