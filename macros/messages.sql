{# Messages name settings as vars. Under the `nextbar` command, which sets NEXTBAR_COMMAND, they name flags instead. #}

{% macro is_command() %}{{ return(execute and env_var('NEXTBAR_COMMAND', '') != '') }}{% endmacro %}


{# Text of our own, with `nextbar_bar_size: 1h` as `--bar-size 1h` under the command. #}
{% macro named_for_user(text) %}
    {% if 'nextbar_' not in text or not nextbar.is_command() %}
        {% do return(text) %}
    {% endif %}
    {% set pieces = modules.re.split(
        '(?<![\\w/"])nextbar_(' ~ nextbar.setting_specs() | join('|') ~ ')\\b(?::(?= ))?', text
    ) %}
    {% set words = [] %}
    {% for piece in pieces %}
        {% do words.append(piece if loop.index is odd else '--' ~ piece | replace('_', '-')) %}
    {% endfor %}
    {% do return(words | join) %}
{% endmacro %}


{# A message with each cure, written ⟦setting: YAML⟧, ready to paste into the shell or into the vars. #}
{% macro with_cures(message) %}
    {% set pieces, words = modules.re.split('⟦(\\w+): (.*?)⟧', message), [] %}
    {% for text, name, value in pieces | batch(3, '') %}
        {% do words.append(nextbar.named_for_user(text)) %}
        {% if name and nextbar.is_command() %}
            {% set pair = modules.re.fullmatch('\\{(\\w+): "(\\w+)"\\}|"([^"\\\\]*)"', value) %}
            {% set word = (pair[3] or pair[1] ~ '=' ~ pair[2]) if pair else value %}
            {% set is_plain = modules.re.fullmatch('[-\\w./=]+', word) %}
            {% do words.append(
                '--' ~ name | replace('_', '-') ~ ' ' ~ (word if is_plain else "'" ~ word | replace("'", "'\\''") ~ "'")
            ) %}
        {% elif name %}
            {% do words.append('nextbar_' ~ name ~ ': ' ~ value) %}
        {% endif %}
    {% endfor %}
    {% do return(words | join) %}
{% endmacro %}


{# SQL for a text in YAML's double quotes. chr(92) is a backslash, which dbt's SQL splitter misreads in quotes. #}
{% macro yaml_text(text) -%}
    '"' || replace(replace({{ text }}, chr(92), chr(92) || chr(92)), '"', chr(92) || '"') || '"'
{%- endmacro %}


{# One line that cannot steer a terminal, whatever the user's paths and names hold. #}
{% macro printable(text) %}
    {% do return(modules.re.sub('[\\x00-\\x1f\\x7f-\\x9f\\u2028-\\u202e\\u2066-\\u2069]', ' ', text)) %}
{% endmacro %}


{% macro say(text) %}{% do log(nextbar.printable(text), info=true) if nextbar.is_building() %}{% endmacro %}


{# Stops the build with one message, or a list of them. The command line finds them by their prefix. #}
{% macro refuse(messages) %}
    {% set lines = [] %}
    {% for message in ([messages] if messages is string else messages) %}
        {% do lines.append(nextbar.with_cures(nextbar.printable(message))) %}
    {% endfor %}
    {% do exceptions.raise_compiler_error('nextbar: ' ~ lines | join('\n')) %}
{% endmacro %}


{# The select list of a problem. `message` is a template for sentence(). #}
{% macro problem(topic, message) -%}
    {{ nextbar.as_text("'" ~ topic ~ "'") }} as topic, {{ nextbar.sentence(message) }} as message
{%- endmacro %}


{# A problem with prices, which names an asset if it touches that one alone. #}
{% macro price_problem(topic, message, asset_number='null') -%}
    {{ nextbar.problem(topic, message) }}, cast({{ asset_number }} as integer) as asset_number
{%- endmacro %}


{# SQL for the mapping that reads a row of stg_nextbar__columns as percentages. Decimal commas make it text. #}
{% macro percent_mapping() -%}
    case
        when origin = 'value'
            then '{value: ' || {{ nextbar.yaml_text("column_name || '%'") }} || '}'
        else '{sql: ' || {{ nextbar.yaml_text(
            'sql_name || case when is_mark_open then ' ~ nextbar.quote_text(" || '%'") ~ " else ' / 100.0' end"
        ) }} || '}'
    end
{%- endmacro %}


{% macro zone_cure() %}
    {% do return('Set the zone that they were written in, as in ⟦timezone: UTC⟧, America/New_York or Asia/Seoul.') %}
{% endmacro %}


{# The select list of an assumption. `value` and `origin` are SQL; `message` and `pin` are templates for sentence(). #}
{% macro assumption(name, value, origin, message, pin=none) -%}
    {{ nextbar.as_text("'" ~ name ~ "'") }} as name,
    {{ nextbar.as_text(value) }} as value,
    {{ nextbar.as_text(origin) }} as origin,
    {{ nextbar.sentence(message) }} as message,
    {{ nextbar.as_text(nextbar.sentence(pin) if pin else 'null') }} as pin
{%- endmacro %}


{# Plain `dbt build` shows how the first few models were read, and which calendars were given. #}
{% macro log_readings() %}
    {% if nextbar.is_building() and not nextbar.is_command() %}
        {% for row in run_query('select * from ' ~ this ~ ' order by model, model_version limit 20') %}
            {% do nextbar.say(
                row.model ~ ('' if row.model_version == 'unversioned' else '@' ~ row.model_version) ~ ': '
                ~ [row.sentence, row.trace, row.gap_note] | select | join(' ')
            ) %}
        {% endfor %}
        {% set assets = run_query(
            'select asset, value as calendar from ' ~ nextbar.upstream('int_nextbar__assumptions')
            ~ " where name = 'calendar' order by asset"
        ) %}
        {% for calendar, rows in assets | groupby('calendar') %}
            {% do nextbar.say(
                'Calendar ' ~ calendar ~ ': ' ~ rows[:10] | map(attribute='asset') | join(', ')
                ~ (' and ' ~ (rows | length - 10) ~ ' more in assumptions' if rows | length > 10)
            ) %}
        {% endfor %}
    {% endif %}
{% endmacro %}
