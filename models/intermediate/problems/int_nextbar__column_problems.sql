{{ config(materialized='ephemeral') }}

{%- set forecasts = (
    "'direction', 'prob_up', 'predicted_return', 'predicted_price', 'lower_price', 'upper_price', 'score'"
) %}

-- Inputs that cannot be found, and columns that are missing or could be two things.
with columns as (
    select
        *,
        case input_name
            when 'predictions' then 'prediction_columns'
            when 'bars' then 'bar_columns'
            when 'assets' then 'asset_columns'
        end as mapping,
        case
            when wanted_role = 'loose_date' then 'as_of' when wanted_role = 'loose_time' then 'made_at' else wanted_role
        end as contract_role
    from {{ ref('nextbar', 'stg_nextbar__columns') }}
),

layouts as (
    select
        input_name,
        layout_number,
        min(label) as label,
        min(mapping) as mapping,
        bool_or(lacks_header) as lacks_header,
        {{ nextbar.text_list("case when origin = 'column' and column_number <= 30 then quoted_name end") }} as names,
        {{ nextbar.text_list('case when unread_number <= 30 and is_alike then quoted_name end') }} as alike_names,
        count(*) filter (where is_unread) as n_unread,
        count(*) filter (where is_unread and is_alike) as n_alike,
        min(case when is_alike and column_key like '%prob%' then 'prob_up' end) as alike_role,
        min(chosen_level) as chosen_level,
        bool_or(wanted_role = 'other_band') and not coalesce(bool_or(band_level > 0 and role is not null), false)
            as lacks_level,
        coalesce(bool_or(role in ({{ forecasts }})), false) as has_forecast,
        -- These tools write the time that a forecast is about, and not where it started.
        coalesce(bool_or(role = 'target_date' and not is_given and column_key in ('ds', 'timestamp')), false)
        and not coalesce(bool_or(role in ('as_of', 'made_at', 'horizon', 'loose_date')), false) as lacks_origin,
        coalesce(bool_or(role = 'do_predict'), false)
        and not coalesce(bool_or(role in ('target_date', 'horizon')), false) as lacks_horizon
    from (
        select
            *,
            is_unread
            and {{ nextbar.matches('column_key', '.*(pred|signal|prob|forecast|call|dir|hat).*') }} as is_alike
        from columns
    ) as likened
    where origin <> 'nothing'
    group by input_name, layout_number
),

needs as (
    {{ nextbar.literal_rows([
        ['predictions', 'as_of or target_date or made_at', 'loose_date loose_time'],
        ['predictions', 'asset', ''],
        ['bars', 'close', ''],
        ['bars', 'bar_date or observed_at', ''],
        ['bars', 'asset', ''],
        ['assets', 'asset', ''],
        ['assets', 'calendar', ''],
        ['actions', 'asset', ''],
        ['actions', 'date', ''],
        ['actions', 'action', ''],
        ['actions', 'value', ''],
        ['calendar_overrides', 'calendar', ''],
        ['calendar_overrides', 'date', ''],
        ['calendar_overrides', 'is_closed or opens_at or closes_at', ''],
    ], {'input_name': nextbar.type_text(), 'roles': nextbar.type_text(), 'loose_roles': nextbar.type_text()}) }}
),

unmet_needs as (
    select
        layouts.label,
        layouts.names,
        needs.roles,
        case
            when layouts.mapping is null then 'Add it.'
            when needs.roles = 'asset' and layouts.input_name <> 'assets' then {{ nextbar.sentence(
                'If it is all one asset, name it, as in ⟦asset: AAPL⟧. Otherwise name the column, as in'
                ' ⟦{layouts.mapping}: [[asset: "your column"]]⟧.'
            ) }}
            when layouts.lacks_header and layouts.input_name = 'bars'
                then
                    'It has no header: give positions, as in '
                    || '⟦bar_columns: {bar_date: {position: 1}, close: {position: 6}}⟧.'
            when layouts.lacks_header then {{ nextbar.sentence(
                'It has no header: give positions, as in'
                ' ⟦{layouts.mapping}: [[{split_part(needs.roles, \' \', 1)}: [[position: 1]]]]⟧.'
            ) }}
            when needs.roles = 'close'
                then
                    'Name the column, as in ⟦bar_columns: {close: "your column"}⟧. If each column is an asset,'
                    || ' write their tickers in capitals, as in Date,AAPL,MSFT, and remove any other.'
            else {{ nextbar.sentence(
                'Name the column, as in ⟦{layouts.mapping}: [[{split_part(needs.roles, \' \', 1)}: "your column"]]⟧.'
            ) }}
        end as cure
    from layouts
    inner join needs on layouts.input_name = needs.input_name
    left join columns
        on
            layouts.input_name = columns.input_name
            and layouts.layout_number = columns.layout_number
            and position(' ' || columns.role || ' ' in ' ' || needs.roles || ' ' || needs.loose_roles || ' ') > 0
    where columns.role is null
),

disputes as (
    select
        min(label) as label,
        min(contract_role) as role,
        {{ nextbar.text_list('quoted_name') }} as names,
        case
            when min(mapping) is null or count(distinct column_name) = 1 then 'Rename or remove one.'
            else
                'Choose one, as in ⟦' || min(mapping) || ': {' || min(contract_role) || ': '
                || min(case when role is not null then quoted_name end) || '}⟧.'
                || case
                    when min(contract_role) in ({{ forecasts }})
                        then
                            ' If each is a model, set ⟦prediction_columns: {' || min(contract_role) || ': {models: ['
                            || {{ nextbar.text_list('quoted_name') }} || ']}}⟧.'
                    else ''
                end
        end as cure
    from columns
    where is_disputed
    group by input_name, layout_number, wanted_role, model_name
),

-- A layout that lacks a mapped column falls back on the usual names, so one run can hold several vendors' files.
unused_mappings as (
    select
        input_name,
        min(mapping) as mapping,
        given_role,
        min(column_name) as column_name,
        min(layout_number) as layout_number
    from columns
    where origin in ('mapping', 'absent')
    group by input_name, given_role, model_name
    having bool_and(origin = 'absent')
),

n_rows as (
    {%- for input, model in {'predictions': 'stg_nextbar__predictions', 'bars': 'stg_nextbar__bars'}.items() %}
        select
            '{{ input }}' as input_name,
            count(*) as n_rows
        from {{ ref('nextbar', model) }}
        {{ 'union all' if not loop.last }}
    {%- endfor %}
)

select
    {{ nextbar.problem('input',
        '{\'nextbar_\' || input_name} names "{label}", but no such '
        ~ ('file or table was found. Check the path: a relative one starts from the current folder.'
        if target.type == 'duckdb' else
        'table was found. Name a model or a schema.table: files are read on DuckDB only.')
    ) }}
from columns
where origin = 'nothing'

union all

select {{ nextbar.problem('input', '{layouts.label} is empty: it has columns but no rows. Export it again.') }}
from layouts
inner join n_rows on layouts.input_name = n_rows.input_name
where n_rows.n_rows = 0

union all

select
    {{ nextbar.problem('columns',
        '{label} has no {roles} column. Its columns are {coalesce(names, \'none\')}. {cure}'
    ) }}
from unmet_needs

union all

select {{ nextbar.problem('columns', '{label} has more than one column that could be {role}: {names}. {cure}') }}
from disputes

union all

select
    {{ nextbar.problem('columns',
        '{\'nextbar_\' || unused_mappings.mapping} takes {unused_mappings.given_role} from'
        ' "{unused_mappings.column_name}", but {layouts.label} has no such column. Its columns are {layouts.names}.'
        ' Name one of them, or give a constant as [[{unused_mappings.given_role}: [[value: "..."]]]].'
    ) }}
from unused_mappings
inner join layouts
    on unused_mappings.input_name = layouts.input_name and unused_mappings.layout_number = layouts.layout_number

union all

select
    'columns' as topic,
    {{ nextbar.sentence('{label} has no direction or prob_up or other forecast column. Its columns are {names}. ') }}
    || case
        when n_alike > 1 then {{ nextbar.sentence(
            'If each of these is a model, set'
            ' ⟦prediction_columns: [[{coalesce(alike_role, \'direction\')}: [[models: [{alike_names}] ]]]]⟧, or the'
            ' same for predicted_price or predicted_return.'
        ) }}
        else {{ nextbar.sentence(
            'Name the column, as in ⟦prediction_columns: [[{coalesce(alike_role, \'direction\')}:'
            ' {coalesce(alike_names, \'"your column"\')}]]⟧, or the same for predicted_price or predicted_return.'
            ' For a column for each model, write [[direction: [[models: [one, other] ]]]].'
        ) }}
    end as message
from layouts
where input_name = 'predictions' and not has_forecast and n_unread > 0

union all

select
    {{ nextbar.problem('columns',
        '{label} has no interval of level {chosen_level}. Its columns are {names}. Set nextbar_interval_level to one of'
        ' theirs.'
    ) }}
from layouts
where lacks_level

union all

select
    {{ nextbar.problem('origin',
        '{label} says which time each forecast is about, but not where it started. If each is one bar ahead, set'
        ' ⟦prediction_columns: [[horizon: [[value: 1]]]]⟧. If all start from one close, give its date as'
        ' [[as_of: [[value: 2024-03-08]]]] there.'
    ) }}
from layouts
where lacks_origin

union all

select
    {{ nextbar.problem('origin',
        '{label} is from FreqAI, which does not write how far ahead it looks. Give label_period_candles, as in'
        ' ⟦prediction_columns: [[horizon: [[value: 1]]]]⟧.'
    ) }}
from layouts
where lacks_horizon
