<script lang="ts" generics="T extends { id: string }">
  let { rows }: { rows: import('./db').Rows<T> } = $props()
</script>

{#snippet cell(row: T)}
  {@const label = describe(row)}
  <td {@attach tooltip(label)}>{/* as it is */ format(label)}</td>
{/snippet}

{#await load() catch error}failed{/await}
{#each rows as row}{@render cell(row)}{/each}
