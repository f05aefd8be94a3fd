#pragma once

// Boggle: the words on a board of letters, their paths and their score.

#include <forage/boggle/board.hpp>
#include <forage/boggle/dice.hpp>
#include <forage/boggle/dictionary.hpp>
#include <forage/boggle/formats.hpp>
#include <forage/boggle/optimize.hpp>
#include <forage/boggle/problem.hpp>
#include <forage/boggle/word_paths.hpp>
