#include "measures.hpp"

#include <iostream>
#include <map>
#include <vector>

int main(int count, char** arguments) try {
    using namespace sightline::test;
    const std::vector<std::string> words(arguments + 1, arguments + count);
    const std::map<std::string, void (*)()> reports{{"weighted", reportWeighted},
                                                    {"hills", reportHills},
                                                    {"sub-graphs", reportSubGraphs},
                                                    {"scrubbing", reportScrubbing}};
    if (words.size() == 1 && reports.contains(words[0])) {
        reports.at(words[0])();
        return 0;
    }
    if (words.size() == 3 && words[0] == "clearance") {
        const auto checked = checkClearance(words[1], words[2]);
        std::cerr << (checked ? "" : checked.error().message + '\n');
        return checked ? 0 : 1;
    }
    std::cerr << "usage: sightline-measure weighted | hills | sub-graphs | scrubbing | clearance MAP QUERIES\n";
    return 2;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
