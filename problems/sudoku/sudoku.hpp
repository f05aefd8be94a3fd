#pragma once

// This library reads, writes, solves, checks, explains and generates Sudoku boards, and plays the game.

#include <forage/sudoku/assignments.hpp>
#include <forage/sudoku/board.hpp>
#include <forage/sudoku/check.hpp>
#include <forage/sudoku/explain.hpp>
#include <forage/sudoku/formats.hpp>
#include <forage/sudoku/game.hpp>
#include <forage/sudoku/generate.hpp>
#include <forage/sudoku/saved_game.hpp>
#include <forage/sudoku/solve.hpp>
#include <forage/sudoku/technique.hpp>
