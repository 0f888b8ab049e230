<!-- <script>function hidden() {}</script> -->
<script context="module" lang="ts">
  export function reset(): void {}
</script>

<script lang="ts" generics="T extends Array<string>">
  import Button from './Button.svelte'
  import { format } from '$lib/text'

  function increment() {
    reset()
  }
</script>

<Button on:click={increment}>increment {format(1)}</Button>
