#include "formats/text.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets/imgui_compat.hpp"

namespace sightline::ui {
namespace {

void drawThumbnail(const Renderer& renderer, std::size_t kind) {
    const TileAtlas& atlas = renderer.tileAtlas();
    const ImVec2 size{em(2.4F), em(2.4F)};

    const auto onSheet = [&](Vec2 point) {
        return ImVec2{static_cast<float>(point.x / atlas.sheet.width),
                      static_cast<float>(point.z / atlas.sheet.height)};
    };
    if (kind < atlas.places.size() && atlas.places[kind]) {
        const Box place = atlas.places[kind].value_or(Box{});
        ImGui::Image(textureId(renderer.tileTexture()), size, onSheet(place.low), onSheet(place.high));
    } else {
        ImGui::Dummy(size);
    }
    ImGui::SameLine();
}

void drawRuleChoice(Session& session, const std::string& selector) {
    const std::map<std::string, TileRule>& rules = std::get<MeshSource>(session.map().surface).tileRules;
    std::vector<std::string> names{"as marked", "wall", "open ground"};
    std::vector<std::optional<TileRule>> meanings{std::nullopt, TileRule{true, ""}, TileRule{}};
    for (const auto& [name, region] : session.map().contents.regions) {
        names.push_back("region " + name);
        meanings.emplace_back(TileRule{false, name});
    }
    const auto rule = rules.contains(selector) ? std::optional(rules.at(selector)) : std::nullopt;
    const auto known = static_cast<std::size_t>(std::ranges::find(meanings, rule) - meanings.begin());
    ImGui::SetNextItemWidth(-1);
    if (const auto chosen = choice(
            "##rule", known < names.size() ? names[known] : "region " + rule.value_or(TileRule{}).region, names)) {
        session.edit("Map the " + selector, [&](MapFile& map) {
            std::map<std::string, TileRule>& changed = std::get<MeshSource>(map.surface).tileRules;
            changed.erase(selector);
            if (const auto& meaning =
                    meanings[static_cast<std::size_t>(std::ranges::find(names, *chosen) - names.begin())]) {
                changed[selector] = *meaning;
            }
        });
    }
}

void drawExactShapes(Session& session) {
    const auto* source = std::get_if<MeshSource>(&session.map().surface);
    if (bool isExact = source != nullptr && source->hasExactShapes; ImGui::Checkbox("Exact shapes", &isExact)) {
        session.edit(isExact ? "Use exact shapes" : "Use whole cells",
                     [&](MapFile& map) { std::get<MeshSource>(map.surface).hasExactShapes = isExact; });
    }
    tooltip(
        "Cuts collision shapes and objects out of the floor as they are drawn. Without it, they block whole cells.");
}

void drawSelector(Editor& editor, const Renderer& renderer, const std::string& selector, std::string_view name,
                  std::size_t kind) {
    ImGui::PushID(hashOfText(selector).c_str());
    drawThumbnail(renderer, kind);
    ImGui::BeginGroup();
    paragraph(name);
    drawRuleChoice(editor.session(), selector);
    ImGui::EndGroup();
    ImGui::PopID();
}

void drawSelectors(Editor& editor, const Renderer& renderer, const TileMap& tiles, const std::string& prefix,
                   const char* title) {
    // Each is shown by the kind that covers the most cells, and a terrain by one that has no other, if it can be.
    std::vector<std::size_t> counts(tiles.kinds.size());
    std::ranges::for_each(tiles.tiles, [&](const TileMap::Placed& tile) { ++counts[tile.kind]; });
    const auto merit = [&](std::size_t kind) { return std::pair(tiles.kinds[kind].terrains.size() < 2, counts[kind]); };
    std::map<std::string, std::size_t, decltype(&comesBefore)> examples(comesBefore);
    for (std::size_t kind = 0; kind < tiles.kinds.size(); ++kind) {
        for (const std::string& selector : tiles.kinds[kind].selectors()) {
            if (selector.starts_with(prefix) &&
                (!examples.contains(selector) || merit(kind) > merit(examples.at(selector)))) {
                examples[selector] = kind;
            }
        }
    }
    if (examples.empty() || !section(title, examples.size() < 12)) {
        return;
    }
    for (const auto& [selector, kind] : examples) {
        drawSelector(editor, renderer, selector, selector.substr(prefix.size()), kind);
    }
}

} // namespace

void drawCellPanel(Editor& editor, const Renderer& renderer) {
    const std::shared_ptr<const TileMap> tiles = editor.session().source()->tiles;
    const std::optional<Cell> cell = editor.focus().selectedCell;
    if (!tiles || !cell || !section("Tile")) {
        return;
    }
    dimText("Column " + std::to_string(cell->column) + ", row " + std::to_string(cell->row));
    std::set<std::string> shown;
    // The top layer comes first.
    for (std::size_t i = tiles->tiles.size(); i-- > 0;) {
        const TileMap::Placed& tile = tiles->tiles[i];
        for (const std::string& selector :
             tile.cell == *cell ? tiles->kinds[tile.kind].selectors() : std::vector<std::string>{}) {
            if (shown.insert(selector).second) {
                drawSelector(editor, renderer, selector, std::string(selector).replace(selector.find(':'), 1, " "),
                             tile.kind);
            }
        }
    }
    dimParagraph(shown.empty() ? "There is no tile here."
                               : "A choice holds wherever the map has that tile, class or terrain.");
}

void drawTilesPanel(Editor& editor, const Renderer& renderer) {
    const std::shared_ptr<const LoadedMap> source = editor.session().source();
    paragraph(sentence(source->wallReport));
    drawExactShapes(editor.session());
    drawSelectors(editor, renderer, *source->tiles, "terrain:", "Terrains");
    drawSelectors(editor, renderer, *source->tiles, "class:", "Classes");
    drawSelectors(editor, renderer, *source->tiles, "tile:", "Single tiles");
    editor.windows.showsTuning = ImGui::Selectable("Edit the regions...") || editor.windows.showsTuning;
}

} // namespace sightline::ui
