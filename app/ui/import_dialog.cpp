#include "ui/import_dialog.hpp"

#include "ui/icons.hpp"
#include "ui/widgets.hpp"

namespace sightline::ui {
namespace {

void settingField(std::string_view name, double& value, std::string_view help) {
    value = numberField(name, value).value_or(value);
    tooltip(help);
}

} // namespace

ImportDialog::ImportDialog(MapFile map, bool isNewMap) : map_(std::move(map)), isNewMap_(isNewMap) {
    reading_.emplace("Reading", [path = source().path] { return readMeshFile(path, {}); });
}

void ImportDialog::refresh() {
    if (reading_ && reading_->isDone(std::chrono::milliseconds(20))) {
        auto model = std::exchange(reading_, std::nullopt).value().take();
        problem_ = model ? "" : model.error().message;
        mesh_ = model ? std::optional(std::move(model->mesh)) : std::nullopt;
    }
    if (!mesh_ || previewed_ == map_) {
        return;
    }
    previewed_ = map_;
    Mesh upright = *mesh_;
    const Result<> turned = transform(upright, source());
    problem_ = turned ? "" : turned.error().message;
    preview_ = MeshPreview(upright, slopeLimitOf(map_), source().bake.has_value());
    advice_ = adviseImport(upright, map_);
}

void ImportDialog::drawBakeSettings() {
    if (bool bakes = source().bake.has_value(); ImGui::Checkbox("Bake the walkable surface", &bakes)) {
        source().bake = bakes ? std::optional(BakeSettings{}) : std::nullopt;
        map_.contents.maxSlope = MapContents{}.maxSlope;
    }
    tooltip("For a whole level, with walls and ceilings. Leave it off for a mesh that holds only floors.");
    if (std::optional<BakeSettings>& bake = source().bake) {
        settingField("headroom", bake->headroom, "The room that an agent needs to stand in.");
        settingField("climb", bake->climb, "The highest step that can be taken.");
        if (const auto cell = numberField("cell", bake->cell.value_or(bake->headroom / 16))) {
            bake->cell = cell;
        }
        tooltip("The width of a voxel. Smaller is truer and slower.");
    } else {
        settingField("eroded by", map_.contents.erodedBy,
                     "For a navmesh from another tool: the agent radius that it was made for.");
    }
}

void ImportDialog::drawSettings() {
    fieldName("up axis");
    for (const UpAxis axis : {UpAxis::Y, UpAxis::Z}) {
        source().up = ImGui::RadioButton(axis == UpAxis::Y ? "Y" : "Z", source().up == axis) ? axis : source().up;
        ImGui::SameLine();
    }
    ImGui::NewLine();
    settingField("scale", source().scale, "Multiplies every coordinate. 0.01 turns centimetres into metres.");
    settingField("slope limit", slopeLimitOf(map_), "In degrees. Steeper faces, in grey, are scenery.");
    drawBakeSettings();
    const Vec3 size = preview_.size();
    valueRow("size", shortNumber(size.x) + " × " + shortNumber(size.z) + ", " + shortNumber(size.y) + " high");
}

ImportDialog::Outcome ImportDialog::draw(bool isEscapePressed, bool isEnterPressed) {
    refresh();
    Outcome outcome = Outcome::Undecided;
    modal("Import a mesh", 44, [&] {
        boldText(source().path.filename().string() + (reading_ ? ", reading..." : ""));
        preview_.draw({em(26), em(17)});
        ImGui::SameLine();
        ImGui::BeginChild("settings", {0, em(17)});
        drawSettings();
        ImGui::EndChild();
        if (advice_ && ImGui::Button(advice_->remedy.c_str())) {
            followAdvice();
        }
        if (advice_) {
            ImGui::SameLine();
            paragraph(std::string(icon::idea) + "  " + advice_->words);
        }
        paragraph(problem_, warningColour());
        ImGui::BeginDisabled(!mesh_);
        outcome = (ImGui::Button("Import", {em(6), 0}) || isEnterPressed) && mesh_ ? Outcome::Accepted : outcome;
        ImGui::EndDisabled();
        ImGui::SameLine();
        outcome = ImGui::Button("Cancel", {em(6), 0}) || isEscapePressed ? Outcome::Cancelled : outcome;
        return outcome != Outcome::Undecided;
    });
    return outcome;
}

} // namespace sightline::ui
