{# Every var, without its `nextbar_` prefix: its default, its kind and, for numbers, its range.
   `choices` is a list, or a macro that gives one when a value is checked. #}
{% macro setting_specs() %}
    {% do return({
        'predictions': {'kind': 'input'},
        'bars': {'kind': 'input'},
        'assets': {'kind': 'input'},
        'actions': {'kind': 'input'},
        'calendar_overrides': {'kind': 'input'},
        'asset': {'kind': 'name'},
        'calendar': {'kind': 'name'},
        'calendars': {'kind': 'mapping', 'default': {}},
        'prediction_columns': {'kind': 'mapping', 'default': {}},
        'bar_columns': {'kind': 'mapping', 'default': {}},
        'asset_columns': {'kind': 'mapping', 'default': {}},
        'bar_size': {'kind': 'size'},
        'bar_label': {'kind': 'choice', 'choices': ['start', 'end']},
        'entry': {'kind': 'choice', 'choices': ['close', 'open', 'next_close', 'stated']},
        'zero_means': {'kind': 'choice', 'choices': ['down', 'neutral']},
        'interval_level': {'kind': 'number', 'low': 0.01, 'high': 0.9999},
        'now': {'kind': 'instant'},
        'timezone': {'kind': 'zone'},
        'encoding': {'kind': 'encoding'},
        'date_order': {'kind': 'choice', 'choices': ['day_first', 'month_first', 'year_first']},
        'decimal_mark': {'kind': 'choice', 'choices': ['point', 'comma']},
        'min_sample': {'kind': 'whole number', 'default': 100, 'low': 0, 'high': 1000000000},
        'threshold': {'kind': 'number', 'default': 0.5, 'low': 0, 'high': 1},
        'grace_minutes': {'kind': 'number', 'low': 0, 'high': 1439},
        'prices_adjusted': {'kind': 'boolean', 'default': false},
        'max_invalid_share': {'kind': 'number', 'default': 0.05, 'low': 0, 'high': 1},
        'rolling_days': {'kind': 'whole number', 'default': 90, 'low': 1, 'high': 36500},
        'compare_models': {'kind': 'list', 'default': []},
        'demo': {'kind': 'choice', 'choices': ['daily', 'hourly']},
        'require_verdict': {'kind': 'choice', 'choices': nextbar.positive_verdicts},
        'require_models': {'kind': 'list', 'default': []},
        'fail_on': {'kind': 'list', 'default': [], 'choices': nextbar.check_names},
        'ignore_findings': {'kind': 'list', 'default': [], 'choices': nextbar.check_names},
    }) %}
{% endmacro %}


{# The checked value of one var. A bad value is refused when a model runs, and stands at its default while
   dbt parses, so that it cannot break the other commands of a project that has installed this one. #}
{% macro setting(name) %}
    {% set spec = nextbar.setting_specs()[name] %}
    {% set given = var('nextbar_' ~ name, none) %}
    {% if given is none %}
        {% do return(spec.get('default')) %}
    {% endif %}
    {% set checked = nextbar.check_setting(given, spec) %}
    {% if checked.value is none and execute %}
        {% do nextbar.refuse(
            'nextbar_' ~ name ~ ' is "' ~ given ~ '". Set it to ' ~ checked.wanted ~ '.'
        ) %}
    {% endif %}
    {% do return(spec.get('default') if checked.value is none else checked.value) %}
{% endmacro %}


{# Returns the value in its proper type, or none, beside a description of what is wanted.
   Numbers and booleans may come as text, as they do from env_var(). #}
{% macro check_setting(given, spec) %}
    {% set text = given | string | trim %}
    {% set names = [given] if given is string else given %}
    {% set is_list = names is sequence and names is not mapping %}
    {% set choices = spec.choices() if spec.choices and spec.choices is callable else spec.choices %}

    {% if spec.kind in ('number', 'whole number') %}
        {% set number = text | float(none) %}
        {% set fits = number is not none and spec.low <= number <= spec.high %}
        {% set wanted = 'a ' ~ spec.kind ~ ' from ' ~ spec.low ~ ' to ' ~ spec.high %}
        {% if fits and spec.kind == 'whole number' %}
            {% set value = number | int if number == number | int else none %}
        {% else %}
            {% set value = number if fits else none %}
        {% endif %}
    {% elif spec.kind == 'boolean' %}
        {% set value, wanted = {'true': true, 'false': false}.get(text | lower), 'true or false' %}
    {% elif spec.kind == 'choice' %}
        {% set value, wanted = text if text in choices else none, 'one of ' ~ choices | join(', ') %}
    {% elif spec.kind == 'name' %}
        {% set value, wanted = text if given is string and text else none, 'a name, in quotes if it is all digits' %}
    {% elif spec.kind == 'size' %}
        {% set size = modules.re.fullmatch('(\\d+) ?(min|h)|1 ?(d|w|mo)', text | lower) %}
        {% set seconds = size and (size[1] or 1) | int * {
            'min': 60, 'h': 3600, 'd': nextbar.limit('day'), 'w': nextbar.limit('week'), 'mo': nextbar.limit('month'),
        }[size[2] or size[3]] %}
        {% set value = seconds if seconds and (size[3] or seconds <= 12 * 3600) else none %}
        {% set wanted = 'a size from 1min to 12h, such as 5min or 1h, or to 1d, 1w or 1mo' %}
    {% elif spec.kind == 'mapping' %}
        {% set value, wanted = given if given is mapping else none, 'a mapping, as in {name: value}' %}
    {% elif spec.kind == 'list' %}
        {% set fits = is_list and not (choices and names | reject('in', choices) | list) %}
        {% set value = names if fits else none %}
        {% set wanted = 'a list of names' ~ (' out of ' ~ choices | join(', ') if choices else '') %}
    {% elif spec.kind == 'input' %}
        {% set fits = is_list and names and names | select('string') | select | list == names %}
        {% set value, wanted = names if fits else none, 'a path, a glob, a list of them, a model or a table' %}
    {% elif spec.kind == 'zone' %}
        {% set value = text if text in modules.pytz.all_timezones_set else none %}
        {% set wanted = 'the name of a time zone, such as UTC, America/New_York or Asia/Seoul' %}
    {% elif spec.kind == 'encoding' %}
        {% set value = text if modules.re.fullmatch('[-\\w]+', text) else none %}
        {% set wanted = 'the name of a text encoding, such as cp1252, cp949 or utf-16' %}
    {% elif spec.kind == 'instant' %}
        {% set value = nextbar.parse_instant(text) %}
        {% set wanted = 'a date and time with an offset, such as 2024-12-31T12:00:00Z' %}
    {% endif %}
    {% do return({'value': value, 'wanted': wanted}) %}
{% endmacro %}


{# ISO text as a date, or none. Jinja cannot catch an error, so the day is checked before it is parsed. #}
{% macro parse_date(text) %}
    {% set parts = modules.re.fullmatch('([12]\\d{3})-(0[1-9]|1[0-2])-(\\d\\d)', text | string) %}
    {% if not parts %}
        {% do return(none) %}
    {% endif %}
    {% set first = modules.datetime.date(parts[1] | int, parts[2] | int, 1) %}
    {% set day = first + modules.datetime.timedelta(days=parts[3] | int - 1) %}
    {% do return(day if day.month == first.month else none) %}
{% endmacro %}


{# ISO text as an instant, or none. Without an offset it is read in nextbar_timezone, if that is set. #}
{% macro parse_instant(text) %}
    {% set clock = '([01]\\d|2[0-3]):[0-5]\\d(:[0-5]\\d(\\.\\d+)?)?' %}
    {% set offset = '(Z|[+-]([01]\\d|2[0-3])(:?[0-5]\\d)?)?' %}
    {% if not (nextbar.parse_date(text[:10]) and modules.re.fullmatch('[T ]' ~ clock ~ offset, text[10:])) %}
        {% do return(none) %}
    {% endif %}
    {% set instant = modules.datetime.datetime.fromisoformat(text) %}
    {% if instant.tzinfo %}
        {% do return(instant) %}
    {% endif %}
    {% set zone = nextbar.setting('timezone') %}
    {% do return(modules.pytz.timezone(zone).localize(instant) if zone else none) %}
{% endmacro %}


{# The demo runs when this is the root project and it was given no input. #}
{% macro is_demo() %}
    {% do return(
        project_name == 'nextbar' and var('nextbar_predictions', none) is none and var('nextbar_bars', none) is none
    ) %}
{% endmacro %}


{# The instant of grading, as a UTC literal. The demo has its own, so that it always gives the same marts. #}
{% macro now() %}
    {% set fallback = nextbar.parse_instant('2024-12-31T12:00:00Z') if nextbar.is_demo() else run_started_at %}
    {% set instant = (nextbar.setting('now') or fallback).astimezone(modules.pytz.utc) %}
    {% do return("cast('" ~ instant.strftime('%Y-%m-%d %H:%M:%S.%f') ~ "' as " ~ nextbar.type_instant() ~ ')') %}
{% endmacro %}


{# Each var is read while dbt parses too, since one that holds a ref() adds an edge to the graph. #}
{% macro check_settings() %}
    {% set known = nextbar.setting_specs() %}
    {% for name in known %}
        {% do nextbar.setting(name) %}
    {% endfor %}
    {% if not execute %}
        {% do return(none) %}
    {% endif %}
    {% for name in invocation_args_dict.get('vars', {}) if name.startswith('nextbar_') and name[8:] not in known %}
        {% do nextbar.refuse(name ~ ' is not a setting. Use one of nextbar_' ~ known | join(', nextbar_') ~ '.') %}
    {% endfor %}
    {% if target.type not in ('duckdb', 'postgres', 'spark') %}
        {% do nextbar.refuse('The adapter ' ~ target.type ~ ' is not supported. Use duckdb, postgres or spark.') %}
    {% elif not nextbar.is_demo() and not nextbar.setting('predictions') %}
        {% do nextbar.refuse(
            'Set nextbar_predictions, and nextbar_bars unless the log holds its own outcomes: each to a path, a glob,'
            ~ ' a model or a table.'
        ) %}
    {% endif %}
    {% do nextbar.refuse_demo_over_real_marts() if nextbar.is_demo() and nextbar.is_building() %}
{% endmacro %}


{# A bare `dbt build`, with its vars forgotten, must not put made-up figures in front of a BI tool. #}
{% macro refuse_demo_over_real_marts() %}
    {% set mart = adapter.get_relation(this.database, target.schema, 'graded_predictions') %}
    {% if mart and run_query(
        'select source_file from ' ~ mart
        ~ " where source_file not like '%seeds/demo/%' and source_file not like '%nextbar_demo%' limit 1"
    ) | length %}
        {% do nextbar.refuse(
            'These marts were built from real input, and the demo would replace them. Set nextbar_predictions and'
            ~ ' nextbar_bars, or build the demo elsewhere with NEXTBAR_DB or NEXTBAR_SCHEMA.'
        ) %}
    {% endif %}
{% endmacro %}


{% macro is_building() %}{{ return(execute and flags.WHICH in ('build', 'run', 'retry')) }}{% endmacro %}

{% macro has_bars() %}{{ return(nextbar.is_demo() or nextbar.setting('bars') is not none) }}{% endmacro %}

{% macro entry() %}{{ return(nextbar.setting('entry') or 'close') }}{% endmacro %}

{# A setting as SQL text, which is null if it was not given. #}
{% macro given_text(name) %}
    {% do return(nextbar.as_text(nextbar.quote_text(nextbar.setting(name)) if nextbar.setting(name) else 'null')) %}
{% endmacro %}

{# The settings that were given, apart from the inputs' paths and the instant of grading. #}
{% macro given_settings() %}
    {% set given = {} %}
    {% for name, spec in nextbar.setting_specs().items()
        if execute and spec.kind not in ('input', 'instant') and var('nextbar_' ~ name, none) is not none %}
        {% do given.update({name: var('nextbar_' ~ name) | string if spec.kind == 'size' else nextbar.setting(name)}) %}
    {% endfor %}
    {% do return(given) %}
{% endmacro %}

{% macro version() %}{{ return('0.2.0') }}{% endmacro %}
