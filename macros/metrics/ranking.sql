{# Metrics that rank scores. `scores` is a relation with the `keys`, a `score` and a 0/1 `label`, none null.
   `ranked` and `sizes` are relations like the two below, so that one sort and one count can serve several metrics. #}

{% macro ranked_scores(scores, keys) -%}
    (
        select
            {{ nextbar.leading(keys) }}score,
            label,
            rank() over by_score as first_rank,
            dense_rank() over by_score as score_rank,
            cume_dist() over by_score as share_called
        from {{ scores }} as scores
        window by_score as ({{ nextbar.partition_by(keys) }} order by score desc)
    )
{%- endmacro %}


{% macro group_sizes(scores, keys) -%}
    (select {{ nextbar.leading(keys) }}count(*) as n_scores from {{ scores }} as scores {{ nextbar.group_by(keys) }})
{%- endmacro %}


{# Each row with the positives (tp) and negatives (fp) that score at least as high. #}
{% macro running_counts(scores, keys) %}
select
    {{ nextbar.leading(keys) }}score,
    label,
    cast(sum(label) over by_score as bigint) as tp,
    cast((count(*) over by_score) - (sum(label) over by_score) as bigint) as fp
from {{ scores }} as scores
window by_score as ({{ nextbar.partition_by(keys) }} order by score desc)
{% endmacro %}


{# One row a group, with exact AUC and average precision. Both come from the ranks of the positives, which are several
   times cheaper than running sums. #}
{% macro ranking_metrics(ranked, sizes, keys, min_sample=none) %}
{%- set positives = nextbar.as_double('n_positives') -%}
with positives as (
    select
        {{ nextbar.leading(keys) }}first_rank,
        share_called,
        cume_dist() over ({{ nextbar.partition_by(keys) }} order by first_rank) as recall
    from {{ ranked }} as ranked
    where label = 1
),

sums as (
    select
        {{ nextbar.leading(keys) }}count(*) as n_positives,
        sum(first_rank) as first_rank_sum,
        sum(share_called) as share_called_sum,
        sum(recall / share_called) as lift_sum
    from positives
    {{ nextbar.group_by(keys) }}
),

totals as (
    select
        sizes.*,
        coalesce(sums.n_positives, 0) as n_positives,
        -- Tied rows share the mean of their first and last rank, so a tie counts half.
        (sums.first_rank_sum + round(sums.share_called_sum * sizes.n_scores)) / 2 as rank_sum,
        sums.lift_sum
    from {{ sizes }} as sizes
    left join sums on {{ nextbar.same_keys('sizes', 'sums', keys) }}
)

select
    {{ nextbar.leading(keys) }}n_scores,
    n_positives,
    -- Mann and Whitney: ranks beyond 1 + 2 + ... + n_positives count the pairs in which a negative scores higher.
    1 - {{ nextbar.ratio(
        'rank_sum - ' ~ positives ~ ' * (n_positives + 1) / 2', positives ~ ' * (n_scores - n_positives)',
        'n_scores', min_sample,
    ) }} as auc,
    -- A positive's precision is its lift times the share of positives, so their mean is this.
    {{ nextbar.ratio('lift_sum', 'n_scores', none, min_sample) }} as average_precision
from totals
{% endmacro %}


{# One row for each group and distinct score, called positive at score >= threshold, with the next lower score.
   A group with more than max_points distinct scores keeps the two ends and exact points evenly spaced by rank. #}
{% macro threshold_points(ranked, sizes, keys, max_points=1000, min_sample=none) %}
{%- set partition = nextbar.partition_by(keys) -%}
with sliced as (
    select
        ranked.*,
        sizes.n_scores,
        {{ nextbar.run_number('(ranked.first_rank - 1e0) * ' ~ (max_points - 1), 'sizes.n_scores') }} as slice
    from {{ ranked }} as ranked
    inner join {{ sizes }} as sizes on {{ nextbar.same_keys('ranked', 'sizes', keys) }}
),

-- The ranks are cut into equal slices. A step is one of the first max_points scores, or the rest of a slice.
steps as (
    select
        {{ nextbar.leading(keys) }}n_scores,
        slice,
        max(score_rank) as score_rank,
        min(score) as threshold,
        max(score) as top_score,
        sum(label) as n_positives,
        sum(1 - label) as n_negatives
    from sliced
    group by {{ nextbar.leading(keys) }}n_scores, slice, least(score_rank, {{ max_points + 1 }})
),

points as (
    select
        *,
        cast(sum(n_positives) over by_score as bigint) as tp,
        cast(sum(n_negatives) over by_score as bigint) as fp,
        cast((sum(n_positives) over whole_group) - (sum(n_positives) over by_score) as bigint) as fn,
        cast((sum(n_negatives) over whole_group) - (sum(n_negatives) over by_score) as bigint) as tn,
        lead(top_score) over by_score as next_score,
        coalesce(slice < lead(slice) over by_score, true) as ends_a_slice,
        max(score_rank) over whole_group as n_distinct
    from steps
    window by_score as ({{ partition }} order by score_rank), whole_group as ({{ partition }})
)

select
    {{ nextbar.leading(keys) }}threshold,
    next_score,
    n_scores,
    tp,
    fp,
    fn,
    tn,
    {%- for name in ['precision', 'recall', 'f1'] %}
    {{ nextbar.confusion_metric(name, 'n_scores', min_sample) }} as {{ name }},
    {%- endfor %}
    1 - {{ nextbar.confusion_metric('specificity', 'n_scores', min_sample) }} as false_positive_rate
from points
where score_rank = 1 or ends_a_slice or n_distinct <= {{ max_points }}
{% endmacro %}


{# One row a group, with DeLong's variance of AUC: the variance of the positives' placements among the negatives
   over their count, plus the same for the negatives. Null with fewer than two rows of either class. #}
{% macro delong_variance(scores, keys) %}
select
    {{ nextbar.leading(keys) }}
    {%- for label, own, other in [[1, 'n_positives', 'n_negatives'], [0, 'n_negatives', 'n_positives']] %}
    {{ '+' if not loop.first }} var_samp(case when label = {{ label }} then placement / nullif({{ other }}, 0) end)
    / nullif(max({{ own }}), 0)
    {%- endfor %} as variance
from (
    select
        {{ nextbar.leading(keys) }}label,
        max(tp) over whole_group as n_positives,
        max(fp) over whole_group as n_negatives,
        case when label = 1 then fp else tp end
        - {{ nextbar.as_double('label * (sum(1 - label) over ties) + (1 - label) * (sum(label) over ties)') }} / 2
            as placement
    from ({{ nextbar.running_counts(scores, keys) }}) as ranked
    window
        whole_group as ({{ nextbar.partition_by(keys) }}),
        ties as ({{ nextbar.partition_by(keys + ['score']) }})
) as placed
{{ nextbar.group_by(keys) }}
{% endmacro %}
