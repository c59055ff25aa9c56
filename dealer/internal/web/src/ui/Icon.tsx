const paths = {
  yes: "M3 8.5l3.5 3.5L13 4.5",
  no: "M4 4l8 8M12 4l-8 8",
  level: "M3.5 6h9M3.5 10h9",
  download: "M8 2v8M4.5 7L8 10.5 11.5 7M3 13.5h10",
  flag: "M4 14V2.5h8.5L10.5 5.5l2 3H4",
};

export function Icon({ name }: { name: keyof typeof paths }) {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={paths[name]} />
    </svg>
  );
}
