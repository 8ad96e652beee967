#include "ui/shell/downloads.hpp"

#include "formats/text.hpp"
#include "host/page.hpp"
#include "host/zip_files.hpp"
#include "script/json_reader.hpp"

namespace sightline::ui {
namespace {

bool isSightlines(const std::filesystem::path& path) {
    return isInside(stateFolder(), path);
}

/// After the one folder that holds them, or else the file that was saved last.
std::string zipNameOf(std::span<const std::filesystem::path> saved) {
    const std::filesystem::path folder = commonFolderOf(saved);
    if (saved.back().parent_path() != folder) {
        return folder.filename().string() + ".zip";
    }
    std::string name = saved.back().stem();
    if (name.ends_with(".sightline")) {
        name = saved.back().stem().stem();
    } else if (hasEnding(saved.back(), ".png") || hasEnding(saved.back(), ".svg")) {
        // A frame's number.
        name = name.substr(0, name.rfind('-'));
    }
    return name + ".zip";
}

} // namespace

Result<> Downloads::update(const Editor& editor, std::span<const std::filesystem::path> written) {
    noteInputsOf(*editor.session().source());
    if (editor.map().lesson) {
        std::ranges::for_each(editor.map().lesson->source.maps, [&](const LoadedMap& map) { noteInputsOf(map); });
    }
    Files own;
    std::ranges::copy_if(written, std::back_inserter(own), std::not_fn(isSightlines));
    // A lesson is written again at each change, and the user wants only the last.
    if (editor.draft && std::ranges::count(own, editor.draft->path) > 0) {
        lesson_ = std::move(own);
    } else {
        std::ranges::move(own, std::back_inserter(saved_));
    }
    if (!editor.draft && isHoldingLesson()) {
        return download(std::exchange(lesson_, {}));
    }
    if (saved_.empty() || editor.dialogs.exporting || editor.dialogs.writing) {
        return {};
    }
    return download(std::exchange(saved_, {}));
}

void Downloads::noteInputsOf(const LoadedMap& map) {
    if (const auto* mesh = std::get_if<MeshSource>(&map.file.surface)) {
        inputs_[mesh->path] = map.inputs;
    }
}

Downloads::Files Downloads::inputsOf(const std::filesystem::path& savedMap) const {
    const Json json = readTextFile(savedMap).and_then(parseJson).value_or(Json::object());
    const auto known =
        inputs_.find(pathFrom(savedMap.parent_path(), json.value(Json::json_pointer("/surface/mesh"), "")));
    return known != inputs_.end() ? known->second : Files{};
}

Result<> Downloads::download(const Files& saved) const {
    // A zip is for handing on, so it has all that its maps name. A map alone needs only what the user has never had.
    std::set<std::filesystem::path> all(saved.begin(), saved.end());
    for (const std::filesystem::path& file : saved) {
        for (const std::filesystem::path& input : hasEnding(file, mapFileEnding) ? inputsOf(file) : Files{}) {
            if ((saved.size() > 1 || isSightlines(input)) && std::filesystem::exists(input) &&
                !hasEnding(input, mapFileEnding)) {
                all.insert(input);
            }
        }
    }
    const bool isOne = all.size() == 1;
    return (isOne ? readBinaryFile(saved.front()) : host::zipped(Files(all.begin(), all.end())))
        .map([&](const std::string& bytes) {
            const auto* first = reinterpret_cast<const std::uint8_t*>(bytes.data());
            host::page().call<void>("download", isOne ? saved.front().filename().string() : zipNameOf(saved),
                                    emscripten::typed_memory_view(bytes.size(), first));
        });
}

} // namespace sightline::ui
