// One triangle that covers the screen, infinitely far away.
uniform mat3 to_world; // from (x, y, 1) on the screen to a direction

out vec3 direction;

void main()
{
    vec2 corner = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
    direction = to_world * vec3(corner, 1.0);
    gl_Position = vec4(corner, 0.0, 1.0);
}
