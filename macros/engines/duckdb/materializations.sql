{# dbt builds a model under another name, swaps it in and drops a backup, which takes longer than most of these models.
   These create or replace it in one statement. A project that installs this one keeps dbt's own. #}

{% materialization table, adapter='duckdb', supported_languages=['sql', 'python'] %}
    {% if model.language == 'sql' %}
        {{ return(nextbar.create_in_place('table') or dbt.materialization_table_duckdb()) }}
    {% endif %}

    {# dbt runs Python only from the materialization itself, so this cannot be handed on. dbt-duckdb's own
       `materialize` imports pyarrow, which these models do not need. #}
    {% set relation = this.incorporate(type='table') %}
    {% do run_hooks(pre_hooks) %}
    {% do drop_relation_if_exists(load_cached_relation(this)) %}
    {% call statement('main', language='python') -%}
        {{ compiled_code }}

def materialize(rows, connection):
    rows.create({{ relation | string | tojson }})
    {%- endcall %}
    {% do run_hooks(post_hooks) %}
    {% do adapter.commit() %}
    {{ return({'relations': [relation]}) }}
{% endmaterialization %}


{% materialization view, adapter='duckdb' %}
    {{ return(nextbar.create_in_place('view') or dbt.materialization_view_duckdb()) }}
{% endmaterialization %}


{# Gives none, and does nothing, for a model that needs dbt's full materialization. That is also the one to say how a
   model breaks its contract. #}
{% macro create_in_place(kind) %}
    {% set has_contract = config.get('contract').enforced %}
    {% set hooks_outside = (pre_hooks + post_hooks) | rejectattr('transaction') | list %}
    {% set existing = load_cached_relation(this) %}
    {% if project_name != 'nextbar' or hooks_outside or (existing and existing.type != kind)
        or (has_contract and not nextbar.plainly_fits_contract()) %}
        {% do return(none) %}
    {% endif %}

    {% set relation = this.incorporate(type=kind) %}
    {% do run_hooks(pre_hooks) %}
    {# A table with no comments is one statement, which needs no transaction around it. #}
    {% call statement('main', auto_begin=config.persist_column_docs()) %}
        create or replace {{ kind }} {{ relation }} as
        {{ 'select "%s" from' % model.columns | join('", "') if has_contract }} (
            {{ sql }}
        );
        {%- if config.persist_relation_docs() %}
        comment on {{ kind }} {{ relation }} is {{ nextbar.quote_text(model.description) }};
        {%- endif %}
        {%- for name, column in model.columns.items() if config.persist_column_docs() %}
        comment on column {{ relation }}."{{ name }}" is '{{ column.description | replace("'", "''") }}';
        {%- endfor %}
    {% endcall %}
    {% do run_hooks(post_hooks) %}
    {% do adapter.commit() %}
    {% do return({'relations': [relation]}) %}
{% endmacro %}


{# Whether the model's columns are its contract's, type for type, with no constraint to declare. #}
{% macro plainly_fits_contract() %}
    {% set found, wanted = {}, {} %}
    {% for column in get_column_schema_from_query(sql) %}
        {% do found.update({column.name: column.dtype}) %}
    {% endfor %}
    {% for name, column in model.columns.items() if not column.constraints %}
        {% do wanted.update({name: column.data_type | upper | replace('TEXT', 'VARCHAR')}) %}
    {% endfor %}
    {% do return(found == wanted and wanted | length == model.columns | length and not model.constraints) %}
{% endmacro %}


{# dbt-duckdb reads a seed from where the project was when dbt parsed it, which is wrong once it is moved or copied. #}
{% macro duckdb__load_csv_rows(model, agate_table) %}
    {% set here = {'root_path': '', 'original_file_path': agate_table.original_abspath} %}
    {% do return(dbt.duckdb__load_csv_rows(dict(model, **here), agate_table)) %}
{% endmacro %}
