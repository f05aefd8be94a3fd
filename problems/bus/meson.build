problem = {
    'sources': files(
        'model/timetable.cpp',
        'search/catch_bus.cpp',
        'search/chase.cpp',
        'formats/schedule_format.cpp',
        'formats/timetable_format.cpp',
    ),
    'options': one_source,
    'headers': files('bus.hpp', 'catch_bus.hpp', 'chase.hpp', 'formats.hpp', 'schedule.hpp', 'timetable.hpp'),
    'plugin_sources': files('plugin/plugin.cpp'),
}
