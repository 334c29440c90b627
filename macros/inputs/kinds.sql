{# How each kind of value is read. A macro adds its steps and staged columns to `typed`, and returns the condition
   under which a cell is written but cannot be read. #}

{% macro read_text(role, kind, cells, typed, words) %}
    {% set text = role ~ '_text' %}
    {% set fits = nextbar.matches(text, '([01]?[0-9]|2[0-3]):[0-5][0-9](:00)?|24:00(:00)?') %}
    {% set seconds = 'case when ' ~ fits ~ ' then cast(split_part(' ~ text ~ ", ':', 1) as integer) * 3600"
        ~ ' + cast(split_part(' ~ text ~ ", ':', 2) as integer) * 60 end" %}
    {% do typed.columns.update({role: seconds if kind == 'clock' else text}) %}
    {% do return('not ' ~ fits if kind == 'clock' else none) %}
{% endmacro %}


{# NaN is a blank, and compares above every number on each engine. #}
{% macro read_number(role, kind, cells, typed, words) %}
    {% set text, number, double = role ~ '_text', role ~ '_number', nextbar.type_double() %}
    {% if text in cells %}
        {% set styles = {'decimal_mark': "coalesce(decimal_marks.mark, 'point')", 'kind': kind} %}
        {% do typed.numbers.append(role) %}
        {% do typed.plain.append(nextbar.plain_number(text, styles) ~ ' as ' ~ role ~ '_plain') %}
    {% endif %}
    {% set from_text = [nextbar.try_cast(role ~ '_plain', double)] if text in cells else [] %}
    {% do typed.parsed.append(nextbar.first_cell(cells, role, ['_typed'], double, from_text) ~ ' as ' ~ number) %}
    {% set lowest = '0' if kind == 'price' else '-1e308' %}
    {% do typed.columns.update({
        role: 'case when ' ~ number ~ ' > ' ~ lowest ~ ' and ' ~ number ~ ' < 1e308 then ' ~ number ~ ' end',
    }) %}
    {% do return(
        'abs(' ~ number ~ ') = ' ~ nextbar.as_double("'Infinity'")
        ~ (' or (' ~ text ~ ' is not null and ' ~ number ~ ' is null)' if text in cells)
    ) %}
{% endmacro %}


{% macro iso_patterns() %}
    {% do return({
        'day': '[12][0-9]{3}-[0-9]{2}-[0-9]{2}',
        'clock': '[T ][0-9]{2}:[0-9]{2}(:[0-9]{2}([.][0-9]+)?)?',
        'offset': '(Z|[+-][01][0-9](:?[0-5][0-9])?)',
    }) %}
{% endmacro %}


{# A time is taken apart into a bare date, the clock as written, and the instant if it has an offset. #}
{% macro read_time(role, kind, cells, typed, words) %}
    {% set text, plain = role ~ '_text', role ~ '_plain' %}
    {% set instant, iso = nextbar.type_instant(), nextbar.iso_patterns() %}
    {% set day, local, utc = role ~ '_bare', role ~ '_local', role ~ '_utc' %}
    {% if text in cells %}
        {% do typed.times.append(role) %}
        {% do typed.plain.append(nextbar.plain_time(text, {'date_order': 'date_orders.date_order'}) ~ ' as ' ~ plain) %}
    {% endif %}
    {% for name, suffix, type, lengths, pattern, value in [
        (day, '_day', 'date', '= 10', iso.day, nextbar.try_cast(plain, 'date')),
        (local, '_clock', instant, '> 10', iso.day ~ iso.clock ~ iso.offset ~ '?', nextbar.try_cast(plain, instant)),
        (utc, '_zoned', instant, '> 16', iso.day ~ iso.clock ~ iso.offset,
            nextbar.zoned_to_utc(nextbar.try_cast(plain, nextbar.type_zoned()))),
    ] %}
        {% set from_text = 'case when length(' ~ plain ~ ') ' ~ lengths ~ ' and ' ~ nextbar.matches(plain, pattern)
            ~ ' then ' ~ value ~ ' end' %}
        {% do typed.parsed.append(
            nextbar.first_cell(cells, role, [suffix], type, [from_text] if text in cells else []) ~ ' as ' ~ name
        ) %}
    {% endfor %}

    {% set zone = nextbar.setting('timezone') or 'UTC' %}
    {% set at = 'coalesce(' ~ utc ~ ', '
        ~ (local if zone == 'UTC' else nextbar.to_utc(local, nextbar.quote_text(zone))) ~ ')' %}
    {% set form -%}
        case
            when {{ day }} is not null then 'date'
            when {{ nextbar.is_midnight(local) }}
                then case when {{ utc }} is null then 'midnight' else 'zoned_midnight' end
            when {{ utc }} is not null then 'zoned'
            when {{ local }} is not null then 'local'
        end
    {%- endset %}
    {% do typed.columns.update({role ~ '_form': form}) %}
    {% do typed.columns.update({role: at} if kind == 'instant' else {
        role: 'coalesce(' ~ day ~ ', cast(' ~ local ~ ' as date))',
        role ~ '_at': 'coalesce(cast(' ~ day ~ ' as ' ~ instant ~ '), ' ~ at ~ ')',
    }) %}
    {% do return(text in cells and text ~ ' is not null and ' ~ local ~ ' is null'
        ~ (' and ' ~ day ~ ' is null' if kind == 'stamp')) %}
{% endmacro %}


{# Each distinct spelling of a role is made plain and looked up once in the seed nextbar_words. #}
{% macro look_up(role, kind, typed, words, word, extra) %}
    {% set sql %}
        select spellings.*, words.meaning
        from (
            select {{ role }}_text, {{ word }} as word, {{ extra }} as number
            from (
                select
                    {{ role }}_text,
                    {{ nextbar.without(
                        'lower(replace(' ~ nextbar.trimmed(role ~ '_text') ~ ", '−', '-'))",
                        ' 00:00:00$|[.,]0+$|[.!]$|[ _]',
                    ) }} as plain
                from cells
                group by {{ role }}_text
            ) as written
        ) as spellings
        left join {{ words }} as words
            on words.kind = '{{ kind }}'
                and spellings.word = replace(lower({{ nextbar.as_text('words.word') }}), ' ', '')
    {% endset %}
    {% do typed.lookups.update({role ~ '_words': {'sql': sql, 'key': role ~ '_text'}}) %}
    {% for column in ['word', 'number', 'meaning'] %}
        {% do typed.plain.append(role ~ '_words.' ~ column ~ ' as ' ~ role ~ '_' ~ column) %}
    {% endfor %}
{% endmacro %}


{# A direction keeps its code where it is -1, 0, 1 or 2, since what 0 and 1 mean depends on the model's other codes. #}
{% macro read_word(role, kind, cells, typed, words) %}
    {% set word -%}
        case
            when plain like '-_%' then plain
            when plain not in {{ nextbar.blank_words() }} then replace(plain, '-', '')
        end
    {%- endset %}
    {% set code = "case when plain in ('-1', '0', '1', '2') then cast(plain as integer) end" %}
    {% do nextbar.look_up(role, kind, typed, words, word, code) %}
    {% do typed.columns.update({role: 'nullif(' ~ role ~ "_meaning, 'blank')", role ~ '_code': role ~ '_number'}) %}
    {% do return(role ~ '_word is not null and ' ~ role ~ '_meaning is null') %}
{% endmacro %}


{# A number of bars, or of the unit in the value or in the column's name: 5, 3d, 1w, 4h, end_of_day. #}
{% macro read_span(role, kind, cells, typed, words) %}
    {% set double, has_text = nextbar.type_double(), role ~ '_text' in cells %}
    {% if has_text %}
        {% set number -%}
            case
                when plain in {{ nextbar.blank_words() }} then null
                when {{ nextbar.matches('plain', '[^0-9]+') }} then 1
                when {{ nextbar.matches('plain', '[^-0-9]*[0-9]+([.][0-9]+)?[^0-9.]*') }}
                    then {{ nextbar.try_cast(nextbar.without('plain', '[^0-9.]'), double) }}
                else -1
            end
        {%- endset %}
        {% do nextbar.look_up(role, 'unit', typed, words, nextbar.without('plain', '[-+0-9.]'), number) %}
    {% endif %}
    {% set number = nextbar.first_cell(cells, role, ['_typed'], double, [role ~ '_number'] if has_text else []) %}
    {% do typed.columns.update({
        role: 'nullif(' ~ number ~ ', ' ~ nextbar.as_double("'NaN'") ~ ')',
        role ~ '_unit': nextbar.first_cell(
            cells, role, ['_named_unit'], nextbar.type_text(), [role ~ '_meaning'] if has_text else []
        ),
    }) %}
    {% do return(
        has_text and role ~ '_number is not null and ' ~ role ~ "_word <> '' and " ~ role ~ '_meaning is null'
    ) %}
{% endmacro %}
