#pragma once

// This library finds cheapest paths in a graph that is read from a file.

#include <forage/graph/edge_list.hpp>
#include <forage/graph/formats.hpp>
#include <forage/graph/matrix.hpp>
#include <forage/graph/network.hpp>
#include <forage/graph/router.hpp>
#include <forage/graph/routes.hpp>
