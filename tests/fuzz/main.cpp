// libFuzzer's entry. The variable SIGHTLINE_FUZZ names the target.
#include "fuzz_targets/targets.hpp"

#include <cstdint>
#include <cstdlib>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const char* const name = std::getenv("SIGHTLINE_FUZZ");
    static const sightline::test::FuzzTarget target = sightline::test::fuzzTargets().at(name != nullptr ? name : "map");
    target(std::string(data, data + size));
    return 0;
}
