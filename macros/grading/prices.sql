{# Two prices are the same when they are within one part in a million. #}
{% macro is_same_price(one, other) -%}
    (abs({{ one }} - {{ other }}) <= {{ nextbar.limit('same_price') }} * greatest({{ one }}, {{ other }}))
{%- endmacro %}


{# A ratio of prices that looks like a split. The margin keeps 10.45 / 19 on the same side as 55 / 100. #}
{% macro is_jump(ratio) -%}
    ({{ ratio }} not between {{ nextbar.limit('jump_down') }} + 1e-12 and {{ nextbar.limit('jump_up') }} - 1e-12)
{%- endmacro %}


{# Whether a jump in an asset's closes could be a split. #}
{% macro may_split(is_round_the_clock) -%}
    (not {{ is_round_the_clock }} and not {{ nextbar.setting('prices_adjusted') | lower }})
{%- endmacro %}


{# up, down, or `unmoved` for a return within 1e-6 of zero. #}
{% macro way_of_return(return, unmoved) -%}
    case
        when {{ return }} > 1e-6 then 'up'
        when {{ return }} < -1e-6 then 'down'
        when {{ return }} is not null then '{{ unmoved }}'
    end
{%- endmacro %}


{# The return that a row of graded_predictions predicts, from the price it started at. #}
{% macro predicted_move() -%}
    coalesce(predicted_return, predicted_price / coalesce(base_price, entry_price) - 1)
{%- endmacro %}


{# The entry price on the scale of the row's interval: base_price stands in where it was quoted before a split. #}
{% macro interval_base() -%}
    case when {{ nextbar.is_jump('base_price / entry_price') }} then base_price else entry_price end
{%- endmacro %}


{# Tickers that stood side by side share their file and row. #}
{% macro same_bar_row(one, other) -%}
    {{ one }}.source_row = {{ other }}.source_row
    and {{ one }}.asset_number = {{ other }}.asset_number
    and {{ one }}.source_file = {{ other }}.source_file
{%- endmacro %}


{# Whether a row's asset is not spare. The steps that only predictions look up can skip the rest of a market. #}
{% macro is_predicted() -%}
    asset_number in (
        select assets.asset_number from {{ ref('nextbar', 'int_nextbar__assets') }} as assets where not assets.is_spare
    )
{%- endmacro %}
