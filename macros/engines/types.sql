{# Type names and literals. Each macro in this folder is DuckDB's form unless an engine has its own.
   These few are called thousands of times a build, so they do without the cost of adapter.dispatch. #}

{% macro type_text() %}{{ 'string' if target.type == 'spark' else 'varchar' }}{% endmacro %}

{% macro type_double() %}{{ 'double precision' if target.type == 'postgres' else 'double' }}{% endmacro %}

{# Instants are kept in UTC, in a type that the session's time zone cannot touch. #}
{% macro type_instant() %}{{ 'timestamp_ntz' if target.type == 'spark' else 'timestamp' }}{% endmacro %}

{% macro as_text(value) %}cast({{ value }} as {{ nextbar.type_text() }}){% endmacro %}
{% macro as_double(value) %}cast({{ value }} as {{ nextbar.type_double() }}){% endmacro %}

{# A user's text as a string literal. #}
{% macro quote_text(text) -%}
    {%- if target.type == 'spark' -%}
        '{{ text | replace('\\', '\\\\') | replace("'", "\\'") }}'
    {%- else -%}
        {#- dbt takes a backslash before a quote for an escape, and would then cut a model short at a semicolon. -#}
        {%- set quoted = "'" ~ text | replace("'", "''") ~ "'" -%}
        {{ '(' ~ quoted | replace("\\'", "' || chr(92) || ''") ~ ')' if "\\'" in quoted else quoted }}
    {%- endif -%}
{%- endmacro %}

{# A digest of `values`, and of `times` in any order, for `nextbar diff`. Only DuckDB's marts are compared. #}
{% macro digest(times, values) -%}
    {%- if target.type == 'duckdb' -%}
        cast(hash(coalesce(epoch({{ times | join('), 0) + coalesce(epoch(') }}), 0), {{ values | join(', ') }})
            >> 1 as bigint)
    {%- else -%}
        cast(null as bigint)
    {%- endif -%}
{%- endmacro %}
