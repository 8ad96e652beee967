#pragma once

#include "support/references.hpp"

// How much costlier routes are than the references', for the tests to bound and the benchmark to report.
namespace sightline::test {

/// Shares by which costs exceed a reference.
struct Excesses {
    std::vector<double> values;

    [[nodiscard]] double mean() const;
    [[nodiscard]] double percentile(double percent) const;
    [[nodiscard]] double shareOver(double excess) const;
};

/// A river, two roads and two swamps, at random angles on a square of 100.
std::vector<WeightedPatch> randomCountry(std::uint64_t seed);
/// Three roads and three swamps that overlap, on a square of 40.
std::vector<WeightedPatch> randomYard(std::uint64_t seed);
MapContents contentsOf(const std::vector<WeightedPatch>& patches);

void measureWeighted(std::uint64_t seed, int trips, double referenceSpacing, Excesses& refined, Excesses& onGraph);
void measureYard(std::uint64_t seed, int trips, Excesses& refined);
void measureHills(std::uint64_t seed, int trips, std::optional<double> interiorSpacing, Excesses& refined,
                  Excesses& onGraph);

} // namespace sightline::test
