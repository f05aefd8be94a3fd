#pragma once

// The plugin interface: declare a problem's verbs and options, and get a command with help, JSON, limits, batches,
// Ctrl-C and exit codes. The manual has a tutorial (docs/tutorial.md) and a reference (docs/plugins.md).

#include <forage/plugin/algorithms.hpp>
#include <forage/plugin/batch.hpp>
#include <forage/plugin/command.hpp>
#include <forage/plugin/console.hpp>
#include <forage/plugin/declaration.hpp>
#include <forage/plugin/export.hpp>
#include <forage/plugin/input.hpp>
#include <forage/plugin/invocation.hpp>
#include <forage/plugin/json_writer.hpp>
#include <forage/plugin/path_answer.hpp>
#include <forage/plugin/picture.hpp>
#include <forage/plugin/query.hpp>
#include <forage/plugin/scenery.hpp>
#include <forage/plugin/svg.hpp>
