#pragma once

#include "tools/tool.hpp"

// Every tool of the editor. To add one, define its function in a file of this folder, and name it twice here.

namespace sightline {

std::unique_ptr<Tool> makeSelectTool(ToolContext& context);
std::unique_ptr<Tool> makeAgentTool(ToolContext& context);
std::unique_ptr<Tool> makeGoalTool(ToolContext& context);
std::unique_ptr<Tool> makeBoxTool(ToolContext& context);
std::unique_ptr<Tool> makeZoneTool(ToolContext& context);
std::unique_ptr<Tool> makePaintTool(ToolContext& context);
std::unique_ptr<Tool> makeLinkTool(ToolContext& context);
std::unique_ptr<Tool> makeSubGraphTool(ToolContext& context);
std::unique_ptr<Tool> makeSendTool(ToolContext& context);
std::unique_ptr<Tool> makeRulerTool(ToolContext& context);
std::unique_ptr<Tool> makeFloorTool(ToolContext& context);
std::unique_ptr<Tool> makeRampTool(ToolContext& context);
std::unique_ptr<Tool> makeWallTool(ToolContext& context);
std::unique_ptr<Tool> makeWallCellsTool(ToolContext& context);
std::unique_ptr<Tool> makeDoorTool(ToolContext& context);
std::unique_ptr<Tool> makeProbeTool(ToolContext& context);
std::unique_ptr<Tool> makeLedgeTool(ToolContext& context);

/// In the toolbar's order. The first is the one that the others give way to.
inline constexpr std::array toolMakers{makeSelectTool,    makeAgentTool, makeGoalTool, makeBoxTool,   makeWallTool,
                                       makeWallCellsTool, makeDoorTool,  makeZoneTool, makePaintTool, makeLinkTool,
                                       makeSubGraphTool,  makeRulerTool, makeSendTool, makeFloorTool, makeRampTool,
                                       makeProbeTool,     makeLedgeTool};

} // namespace sightline
