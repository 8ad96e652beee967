#pragma once

#include <map>
#include <string>

namespace sightline::test {

/// Takes any bytes at all. It throws if it finds a wrong answer; the sanitizers catch the rest.
using FuzzTarget = void (*)(const std::string& bytes);

/// By the names of their folders in tests/fuzz/cases.
const std::map<std::string, FuzzTarget>& fuzzTargets();

/// Reads the bytes as edits and moves on a small, turned map, and holds the search against its references.
void fuzzEdits(const std::string& bytes);

} // namespace sightline::test
